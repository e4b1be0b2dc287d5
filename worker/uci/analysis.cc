#include "worker/uci/analysis.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/rules/prechess.h"
#include "proto/jobs.h"

namespace tabiya::uci {
namespace {

Score ScoreOfMate(int64_t moves) {
  return moves > 0 ? ScoreOfWin(moves, true) : -ScoreOfWin(-std::max<int64_t>(moves, -kWin), false);
}

// As many of the steps as are legal.
std::vector<Step> LegalSteps(Position& position, const std::vector<std::string>& texts) {
  std::vector<Step> steps;
  for (const std::string& text : texts) {
    const absl::StatusOr<Step> step = position.Find(text);
    if (!step.ok()) break;
    position.Play(steps.emplace_back(*step));
  }
  for (size_t i = 0; i < steps.size(); ++i) position.Undo();
  return steps;
}

// Fairy-Stockfish grants a castling right when the king or the rook is placed, where the rules wait
// for the hand to empty. It would never grant one for pieces that a FEN has on the board already.
std::string FenForEngine(const Position& position) {
  if (position.rule_set().variant().name != PreChess::Describe().name) return position.Fen();
  Board board = position.board();
  for (const Color color : kColors) {
    if (board.HasHand(color)) board.castling_rooks |= PreChess::CastlingRooks(board, color);
  }
  return FormatFen(board);
}

}  // namespace

std::string SearchCommands(const Position& position, const SearchRequest& request) {
  std::string text = "position fen " + FenForEngine(position.Start());
  if (!position.history().empty()) text += " moves " + position.Text(position.history());
  text += "\ngo";
  if (request.nodes != UINT64_MAX) absl::StrAppend(&text, " nodes ", request.nodes);
  if (request.time)
    absl::StrAppend(&text, " movetime ", *request.time / std::chrono::milliseconds(1));
  if (request.clocks) {
    // Engines take a time of zero for no clock at all.
    const auto& [white, black] = *request.clocks;
    absl::StrAppend(&text, " wtime ", std::max<int64_t>(white.left.count(), 1), " btime ",
                    std::max<int64_t>(black.left.count(), 1));
    absl::StrAppend(&text, " winc ", white.increment.count(), " binc ", black.increment.count());
  }
  if (request.depth != kMaxDepth || text.ends_with("go"))
    absl::StrAppend(&text, " depth ", request.depth);
  if (request.excluded.empty()) return text + "\n";
  text += " searchmoves";  // Engines take all the words after it for moves.
  for (Step step : position.Steps()) {
    if (std::ranges::count(request.excluded, step) == 0) text += " " + position.Text(step);
  }
  return text + "\n";
}

bool Analysis::Parse(absl::string_view line) {
  const std::vector<absl::string_view> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
  if (words.empty()) return false;
  if (words[0] == "info") ParseInfo(words);
  if (words[0] != "bestmove") return false;
  best_ = words.size() > 1 ? std::string(words[1]) : "";
  return true;
}

void Analysis::ParseInfo(const std::vector<absl::string_view>& words) {
  const auto number = [&](size_t at) {
    int64_t value = 0;
    return at < words.size() && absl::SimpleAtoi(words[at], &value) ? value : 0;
  };
  const auto share = [&](size_t at) {
    return static_cast<int>(std::clamp<int64_t>(number(at), 0, kScoreSteps));
  };
  Report report;
  int64_t rank = 1;
  int64_t depth = 0;
  bool scored = false;
  bool bound = false;
  for (size_t i = 1; i < words.size() && words[i] != "string"; ++i) {
    const absl::string_view word = words[i];
    if (word == "depth") depth = number(i + 1);
    if (word == "nodes") nodes_ = std::max<int64_t>(number(i + 1), 0);
    if (word == "multipv") rank = number(i + 1);
    if (word == "cp")
      report.line.score =
          static_cast<Score>(std::clamp<int64_t>(number(i + 1), -kMaxEval, kMaxEval));
    if (word == "mate") report.line.score = ScoreOfMate(number(i + 1));
    if (word == "wdl" && share(i + 1) + share(i + 2) + share(i + 3) == kScoreSteps)
      report.line.chances = {share(i + 1), share(i + 2), share(i + 3)};
    scored = scored || word == "cp" || word == "mate";
    bound = bound || word == "lowerbound" || word == "upperbound";
    if (word == "pv") {
      report.steps =
          std::vector<std::string>(words.begin() + static_cast<ptrdiff_t>(i) + 1, words.end());
      break;
    }
  }
  if (!scored || rank < 1 || rank > StepList::kCapacity) return;
  // A bound says less than an exact score for the same step.
  Report& kept = reports_[rank];
  if (bound && !kept.steps.empty() && (report.steps.empty() || kept.steps[0] == report.steps[0]))
    return;
  kept = std::move(report);
  if (rank == 1) depth_ = static_cast<int>(std::clamp<int64_t>(depth, 0, kMaxDepth));
}

absl::StatusOr<SearchResult> Analysis::Result(const Position& position, int lines,
                                              std::optional<Score> white_score) const {
  const absl::StatusOr<Step> best = position.Find(best_);
  if (!best.ok()) return Invalid("made an illegal move: ", best.status().message());
  SearchResult result{
      .side = static_cast<Color>(position.ToAct()), .depth = depth_, .nodes = nodes_};
  Position walker = position;
  for (const auto& [rank, report] : reports_) {
    Line line = report.line;
    line.steps = LegalSteps(walker, report.steps);
    const auto is_same = [&](const Line& earlier) { return earlier.steps[0] == line.steps[0]; };
    if (!line.steps.empty() && std::ranges::none_of(result.lines, is_same))
      result.lines.push_back(std::move(line));
  }
  // The best move comes first, with its own score if it has a line. If not, the engine's score for
  // the position stands for it, in place of the line that the engine gave up.
  const auto own = std::ranges::find(result.lines, *best, [](const Line& l) { return l.steps[0]; });
  if (own != result.lines.end()) {
    std::rotate(result.lines.begin(), own, own + 1);
  } else if (!reports_.empty()) {
    if (result.lines.empty()) result.lines.emplace_back();
    result.lines[0] = reports_.begin()->second.line;
    result.lines[0].steps = {*best};
  }
  result.lines.resize(std::min<size_t>(result.lines.size(), lines));
  if (!result.lines.empty()) return result;
  if (!white_score) return Invalid("gave no score for ", position.Fen());
  result.lines = {{*white_score * SignOf(result.side), {*best}}};
  return result;
}

}  // namespace tabiya::uci
