#include "coordinator/result_checks.h"

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/search/search.h"
#include "proto/engine_name.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

bool IsShare(double value) { return value >= 0 && value <= 1; }

absl::Status Check(const v1::SearchJob& job, const Position& position,
                   const v1::SearchResult& result) {
  const v1::SearchSettings& settings = job.settings();
  if (result.lines_size() == 0 || result.lines_size() > static_cast<int>(settings.lines())) {
    return Invalid("the result has ", result.lines_size(), " lines");
  }
  // Outside engines look at their count only now and then.
  const bool exact = settings.nodes() != 0 && !IsOutside(job.engine());
  if (result.nodes() > (exact ? settings.nodes() : INT64_MAX) || result.depth() > kMaxDepth) {
    return Invalid("the result is past its budget");
  }
  TABIYA_ASSIGN_OR_RETURN(const std::vector<Step> excluded, ExcludedOf(job, position));
  for (const v1::Line& line : result.lines()) {
    const int64_t score = line.has_mate() ? line.mate() : line.cp();
    if (line.score_case() == v1::Line::SCORE_NOT_SET || std::abs(score) > kMaxEval ||
        !IsShare(line.white_score()) || !IsShare(line.chances().white_wins()) ||
        !IsShare(line.chances().draw()) || !IsShare(line.chances().black_wins())) {
      return Invalid("a score is out of range");
    }
    TABIYA_ASSIGN_OR_RETURN(const std::vector<Step> steps, ParseLine(position, line.steps()));
    if (position.ToAct() != Actor::kChance && steps.empty() != position.Ending().has_value()) {
      return Invalid("a line must have steps unless the game is over");
    }
    if (!steps.empty() && std::ranges::count(excluded, steps[0]) > 0)
      return Invalid("a line begins with a step that was left out");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<db::Evaluation> CheckedRow(const v1::SearchJob& job,
                                          const v1::SearchResult& result) {
  TABIYA_ASSIGN_OR_RETURN(const Position position, PositionOf(job));
  TABIYA_RETURN_IF_ERROR(Check(job, position, result));
  const v1::Line& best = result.lines(0);
  const bool uncalibrated = best.has_cp() && !best.has_chances() && !IsOutside(job.engine());
  return db::Evaluation{
      .rule_set = job.rule_set(),
      .fen = job.fen(),
      .steps = job.steps(),
      .result = {result.SerializeAsString()},
      .nodes = static_cast<int64_t>(result.nodes()),
      .depth = result.depth(),
      .cp = best.has_cp() ? std::optional(best.cp()) : std::nullopt,
      .mate = best.has_mate() ? std::optional(best.mate()) : std::nullopt,
      .white_score = best.white_score(),
      .material = uncalibrated ? std::optional(MaterialOf(position.board())) : std::nullopt};
}

absl::StatusOr<db::Game> CheckedRow(const v1::GameJob& job, const v1::GameResult& result) {
  TABIYA_ASSIGN_OR_RETURN(const GameToPlay game, GameOf(job));
  const std::vector<std::string> steps = absl::StrSplit(result.steps(), ' ', absl::SkipEmpty());
  TABIYA_ASSIGN_OR_RETURN(const PlayedGame replayed,
                          ReplayGame(game.start, game.settings, steps,
                                     {result.scores().begin(), result.scores().end()}));
  if (ToMessage(game.start, replayed).SerializeAsString() != result.SerializeAsString()) {
    return Invalid("the game is not as reported: it ends by ", replayed.reason, " after ",
                   replayed.turns, " turns, with ", replayed.white_points, " points for White");
  }
  const bool usual_start = job.fen() == Position::FromFen(game.start.rule_set(), "")->Fen();
  return db::Game{.seed = static_cast<int64_t>(job.seed()),
                  .fen = usual_start ? "" : job.fen(),
                  .steps = steps,
                  .scores = replayed.scores,
                  .reason = replayed.reason,
                  .white_points = replayed.white_points,
                  .turns = replayed.turns,
                  .digest = static_cast<int64_t>(replayed.digest)};
}

}  // namespace tabiya
