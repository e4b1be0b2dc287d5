#include "engine/tablebase/player.h"

#include "base/status.h"
#include "engine/eval/calibration.h"
#include "engine/rules/chess.h"

namespace tabiya {
namespace {

constexpr int kMostTabledMen = 7;
// The search has only to find a sensible line.
constexpr uint64_t kMostNodesInTables = 200'000;
// By then a right to castle is lost, or its owner is far ahead without it.
constexpr int kPliesWithRights = 3;

Board BoardAfter(const Board& board, Step move) {
  BoardState state{board};
  OrthodoxRules::Play(state, move);
  return state.board;
}

// Tables know nothing of castling or en passant, so a board with such a right is searched.
std::optional<Wdl> Probe(Board board, const TableProbe& probe, StopToken* stop_token, int plies) {
  const int men = Count(board.Occupied());
  if (men > (probe ? kMostTabledMen : kSolvedMen)) return std::nullopt;
  if (LacksMatingMaterial(board)) return Wdl::kDrawn;
  if (plies == 0 && men <= kSolvedMen) board.castling_rooks = 0;
  if ((board.castling_rooks | board.en_passant) == 0) {
    if (const std::optional<Wdl> known = probe ? probe(board) : std::nullopt) return known;
    return men <= kSolvedMen ? std::optional(SolveEnding(board, stop_token)) : std::nullopt;
  }
  if (plies <= 0 && board.castling_rooks != 0) return std::nullopt;
  StepList moves;
  AddLegalMoves(board, GenType::kAll, kEverySquare, moves);
  Wdl best = moves.empty() && board.checkers == 0 ? Wdl::kDrawn : Wdl::kLost;
  for (Step move : moves) {
    const std::optional<Wdl> next = Probe(BoardAfter(board, move), probe, stop_token, plies - 1);
    if (!next) return std::nullopt;
    best = std::max(best, -*next);
  }
  return best;
}

void SetResult(Wdl wdl, Line& line) {
  const int sign = static_cast<int>(wdl);
  if (!IsWin(sign * line.score)) line.score = sign * kTablebaseWin;
  line.chances.emplace().at(1 - sign) = Forecast::kWhole;
}

}  // namespace

std::optional<Wdl> ProbeTablebases(const Board& board, const TableProbe& probe,
                                   StopToken* stop_token) {
  return Probe(board, probe, stop_token, kPliesWithRights);
}

absl::StatusOr<SearchResult> TablebasePlayer::Search(const Position& position,
                                                     const SearchRequest& request) {
  const Board& board = position.board();
  const std::optional<Wdl> root = ProbeTablebases(board, probe_, request.tether);
  if (!root || position.Ending()) return engine_->Search(position, request);
  std::vector<std::pair<Step, Wdl>> moves;
  for (Step move : position.Steps()) {
    const auto next = ProbeTablebases(BoardAfter(board, move), probe_, request.tether);
    if (!next) return engine_->Search(position, request);
    // A win that is one move too slow for the fifty-move rule looks quick enough after that move.
    moves.emplace_back(move, std::min(-*next, *root));
  }
  SearchResult all{.side = board.side, .from_tablebase = true};
  for (Wdl wdl : {Wdl::kWon, Wdl::kDrawn, Wdl::kLost}) {
    SearchRequest part = request;
    part.excluded.clear();
    for (const auto& [move, result] : moves) {
      if (result != wdl || std::ranges::count(request.excluded, move) > 0)
        part.excluded.push_back(move);
    }
    part.lines -= static_cast<int>(all.lines.size());
    if (part.excluded.size() == moves.size() || part.lines == 0 || all.nodes >= request.nodes)
      continue;
    part.nodes = std::min((request.nodes - all.nodes) / 2 + 1, kMostNodesInTables);
    TABIYA_ASSIGN_OR_RETURN(SearchResult result, engine_->Search(position, part));
    all.depth = std::max(all.depth, result.depth);
    all.nodes += result.nodes;
    for (Line& line : result.lines) SetResult(wdl, all.lines.emplace_back(std::move(line)));
  }
  return all;
}

}  // namespace tabiya
