#include "engine/uci/commands.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <random>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/book/player.h"
#include "engine/eval/calibration.h"
#include "engine/notation/diagram.h"
#include "engine/rules/perft.h"
#include "engine/search/mates.h"

namespace tabiya {
namespace {

// For completing a mate's line, with time running and without.
constexpr uint64_t kHurriedNodes = 2'000;
constexpr uint64_t kLeisurelyNodes = 200'000;

}  // namespace

absl::Status UciCommands::Identify(Words /*rest*/) {
  send_("id name Tabiya " + EngineIdentity());
  send_("id author the Tabiya project");
  std::ranges::for_each(options_.Describe(), send_);
  send_("uciok");
  return absl::OkStatus();
}

absl::Status UciCommands::SetOption(Words rest) {
  if (rest.empty() || rest[0] != "name") return Invalid("setoption needs a name");
  const auto value = std::ranges::find(rest, "value");
  TABIYA_ASSIGN_OR_RETURN(
      const UciOptions::Stale stale,
      options_.Set(absl::StrJoin(rest.begin() + 1, value, " "),
                   value == rest.end() ? "" : absl::StrJoin(value + 1, rest.end(), " ")));
  if (stale == UciOptions::Stale::kPosition) position_ = Position::FromFen(options_.Rules(), "");
  if (stale != UciOptions::Stale::kNothing) searcher_.reset();
  return absl::OkStatus();
}

absl::Status UciCommands::NewGame(Words /*rest*/) {
  searcher_.reset();
  return absl::OkStatus();
}

// A position that is wrong stays wrong until the next: searching some other one would mislead.
absl::Status UciCommands::SetPosition(Words rest) {
  const auto moves = std::ranges::find(rest, "moves");
  const bool has_fen = !rest.empty() && rest[0] == "fen";
  Warnings warnings;
  position_ = Position::FromSteps(
      options_.Rules(), absl::StrJoin(rest.begin() + (has_fen ? 1 : 0), moves, " "),
      moves == rest.end() ? "" : absl::StrJoin(moves + 1, rest.end(), " "), &warnings);
  for (const std::string& warning : warnings) send_("info string warning: " + warning);
  return position_.status();
}

absl::Status UciCommands::Draw(Words /*rest*/) {
  if (position_.ok()) send_(Diagram(*position_) + "Fen: " + position_->Fen());
  return position_.status();
}

void UciCommands::Think(Words rest, GoControl& control) {
  const absl::StatusOr<Go> go =
      position_.ok() ? ParseGo(*position_, rest, std::chrono::milliseconds(options_.move_overhead))
                     : position_.status();
  if (!go.ok()) {
    send_("info string error: " + MessageOf(go.status()));
    return SendBest({});
  }
  if (go->perft_depth > 0) return Count(go->perft_depth);
  if (go->ponder || go->until_stopped) {
    const SearchResult result =
        Search(go->ponder ? SearchRequest{.excluded = go->request.excluded} : go->request, go->mate,
               control.open_ended);
    control.open_ended.stop.wait(false);
    // After a hit, the search starts again on its clock, with all that its table has learnt.
    if (!control.ponderhit || go->until_stopped || control.limited.stop)
      return SendBest(result.lines[0].steps);
  }
  std::optional<SearchResult> result = go->mate == 0 ? FromBook(go->request) : std::nullopt;
  if (!result) result = Search(go->request, go->mate, control.limited);
  SendBest(result->lines[0].steps);
}

void UciCommands::Count(int depth) {
  uint64_t total = 0;
  for (const auto& [step, count] : PerftByStep(*position_, depth)) {
    send_(absl::StrCat(step, ": ", count));
    total += count;
  }
  send_(absl::StrCat("\nNodes searched: ", total));
}

std::optional<SearchResult> UciCommands::FromBook(SearchRequest request) {
  if (!options_.own_book || !options_.book) return std::nullopt;
  if (const RuleSet& own = options_.book->header().rule_set; own != options_.Rules())
    send_("info string warning: the book is of " + own.name());
  request.diversity = options_.book_diversity;
  request.seed = request.diversity == 0 ? 0 : std::random_device()();
  std::optional<SearchResult> result = book::Probe(*options_.book, *position_, request);
  if (!result) return result;
  send_("info string book");
  Report(*result, {}, kHurriedNodes);
  return result;
}

SearchResult UciCommands::Search(SearchRequest request, int mate, StopToken& stop_token) {
  const auto start = std::chrono::steady_clock::now();
  const auto report = [&](SearchResult so_far) {
    const bool hurried = request.time || request.clocks || stop_token.stop;
    Report(so_far, std::chrono::steady_clock::now() - start,
           hurried ? kHurriedNodes : kLeisurelyNodes);
    return so_far;
  };
  if (searcher_ == nullptr)
    searcher_ = std::make_unique<Searcher>(uint64_t{1024} * options_.hash, options_.net);
  request.tether = &stop_token;
  request.play_on = true;  // A draw by rule is for the GUI to claim.
  request.lines = options_.lines;
  request.threads = options_.threads;
  request.on_iteration = report;
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, options_.threads);
  return report(tbb::task_arena(options_.threads).execute([&] {
    return mate > 0 ? SearchForMate(*searcher_, *position_, request, mate)
                    : searcher_->Search(*position_, request);
  }));
}

void UciCommands::Report(SearchResult& result, SearchRequest::Duration spent,
                         uint64_t nodes_for_mates) const {
  const int64_t microseconds = spent / std::chrono::microseconds(1) + 1;
  for (size_t i = 0; i < result.lines.size(); ++i) {
    Line& line = result.lines[i];
    CompleteMate(*position_, nodes_for_mates, line);
    const std::optional<int> mate = MateIn(line.score);
    std::string text = absl::StrCat("info depth ", result.depth, " multipv ", i + 1, " score ",
                                    mate ? "mate " : "cp ", mate.value_or(line.score));
    if (options_.show_chances) {
      // The model is the same for both colours, so the actor can stand in for White.
      const Forecast forecast =
          Calibration::Shipped(options_.Rules())(line.score, MaterialOf(position_->board()));
      absl::StrAppend(&text, " wdl ", forecast.white_wins, " ", forecast.draw, " ",
                      forecast.black_wins);
    }
    send_(absl::StrCat(text, " nodes ", result.nodes, " nps ",
                       result.nodes * 1'000'000 / microseconds, " time ", microseconds / 1000,
                       line.steps.empty() ? "" : " pv ", Text(line.steps)));
  }
}

// With UCI_Chess960 the king takes its rook, in whatever variant.
std::string UciCommands::Text(std::span<const Step> steps) const {
  return absl::StrJoin(steps, " ", [&](std::string* out, Step step) {
    *out += options_.chess960 ? CoordinateText(step, true) + position_->Suffix(step)
                              : position_->Text(step);
  });
}

// There is a step to ponder on if it is all that the opponent does before the engine acts again.
void UciCommands::SendBest(const std::vector<Step>& steps) const {
  if (steps.empty()) return send_("bestmove 0000");
  std::string text = "bestmove " + Text({steps.data(), 1});
  if (steps.size() > 1) {
    Position position = *position_;
    position.Play(steps[0]);
    const Actor next = position.ToAct();
    position.Play(steps[1]);
    if (next != position_->ToAct() && next != Actor::kChance &&
        position.ToAct() == position_->ToAct())
      text += " ponder " + Text({&steps[1], 1});
  }
  send_(text);
}

}  // namespace tabiya
