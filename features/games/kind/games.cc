#include "features/games/kind/games.h"

#include "base/status.h"
#include "coordinator/input_positions.h"
#include "db/games.h"
#include "features/games/plan/spec.h"
#include "features/games/store.h"
#include "proto/games.h"
#include "proto/jobs.h"
#include "stats/score_interval.h"

namespace tabiya {
namespace {

// The starts from `first` up to `end`: the openings in turn, again and again. Empty if
// there are none.
absl::StatusOr<std::vector<std::string>> OpeningsOf(db::Connection& connection, int64_t run,
                                                    int64_t first, int64_t end) {
  TABIYA_ASSIGN_OR_RETURN(const int64_t count, db::CountPositions(connection, run));
  std::vector<std::string> fens;
  while (count > 0 && std::ssize(fens) < std::min(end - first, count)) {
    const int64_t from = (first + std::ssize(fens)) % count;
    const int64_t wanted = std::min(end - first, count) - std::ssize(fens);
    TABIYA_ASSIGN_OR_RETURN(const auto rows,
                            db::ReadPositions(connection, run, from, from + wanted));
    for (const db::RunPosition& row : rows) {
      TABIYA_ASSIGN_OR_RETURN(const Position position, PositionOf(ToMessage(row)));
      fens.push_back(position.Fen());
    }
  }
  return fens;
}

template <typename Games>
absl::StatusOr<v1::Job> PrepareGames(Games& spec, const std::string& engine) {
  if (spec.games() == 0) return Invalid("the run needs a number of games");
  TABIYA_RETURN_IF_ERROR(CheckLimit("the games", spec.games(), kMaxGames));
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSetNamed(spec.rule_set()));
  spec.set_rule_set(rule_set.name());
  TABIYA_ASSIGN_OR_RETURN(*spec.mutable_settings(), Completed(spec.settings(), rule_set));
  v1::Job job = GameTemplate(engine, spec.settings(), rule_set);
  if (!IsReproducible(spec.settings(), engine)) job.set_nonce(FreshNonce());
  return job;
}

class SelfPlayRuns : public GamesKind {
 public:
  SelfPlayRuns() : GamesKind(/*games_per_start=*/1) {}
  const char* name() const override { return "selfplay"; }
};

}  // namespace

absl::StatusOr<v1::Job> GamesKind::Prepare(const NewRun& run, v1::RunSpec& spec) const {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSetNamed(RuleSetOf(spec)));
  TABIYA_RETURN_IF_ERROR(run.pinning.Need(rule_set));
  return spec.has_match() ? PrepareGames(*spec.mutable_match(), spec.engine())
                          : PrepareGames(*spec.mutable_selfplay(), spec.engine());
}

std::vector<v1::Player*> GamesKind::PlayersOf(v1::RunSpec& spec) const {
  return {MutableSettingsOf(spec).mutable_white(), MutableSettingsOf(spec).mutable_black()};
}

// Openings are numbered without gaps, so the refused ones are only counted.
absl::StatusOr<Intake> GamesKind::IntakeFor(const v1::RunSpec& spec) const {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(RuleSetOf(spec)));
  return Intake{
      .admit = [rule_set](const v1::InputPosition&,
                          const Position& opening) { return CheckOpening(opening, rule_set); },
      .keeps_refused = false};
}

absl::Status GamesKind::Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const {
  if (positions > 0 && positions == run.refused)
    return Invalid("no game can start from any of the openings");
  run.ordinals = run.total =
      static_cast<int64_t>(spec.has_match() ? spec.match().games() : spec.selfplay().games());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<db::PlannedJob>> GamesKind::Plan(db::Connection& connection,
                                                            const db::Run& run, int64_t first,
                                                            int64_t end) const {
  const v1::RunSpec spec = SpecOf(run);
  const int64_t first_start = first / games_per_start_;
  TABIYA_ASSIGN_OR_RETURN(
      const std::vector<std::string> openings,
      OpeningsOf(connection, run.id, first_start, (end - 1) / games_per_start_ + 1));
  std::vector<db::PlannedJob> jobs;
  for (int64_t ordinal = first; ordinal < end; ++ordinal) {
    const int64_t start = ordinal / games_per_start_;
    v1::Job input;
    v1::GameJob& game = *input.mutable_game();
    game.set_seed(
        SeedOfGame(spec.has_match() ? spec.match().seed() : spec.selfplay().seed(), start));
    game.set_swapped(ordinal % games_per_start_ != 0);
    game.set_fen(openings.empty() ? DrawnStart(RuleSetOf(spec), game.seed())
                                  : openings[(start - first_start) % openings.size()]);
    jobs.push_back(PlanJob(run.job_template, ordinal, input));
  }
  return jobs;
}

absl::StatusOr<std::vector<v1::ExportResponse>> GamesKind::Export(db::Connection& connection,
                                                                  const db::Run& run, int64_t first,
                                                                  int64_t end) const {
  v1::Job job;
  job.ParseFromString(run.job_template);
  TABIYA_ASSIGN_OR_RETURN(const std::vector<db::Game> rows,
                          db::ReadGames(connection, run.id, first, end));
  std::vector<v1::ExportResponse> records;
  for (const db::Game& row : rows) {
    v1::Game& game = *records.emplace_back().add_games();
    game.set_number(row.ordinal + 1);
    game.set_rule_set(job.game().rule_set());
    game.set_fen(row.fen.empty() ? job.game().fen() : row.fen);
    game.set_seed(row.seed);
    game.set_swapped(row.ordinal % games_per_start_ != 0);
    *game.mutable_result() = ResultOf(row);
  }
  return records;
}

absl::StatusOr<v1::Summary> GamesKind::Summarize(db::Connection& connection,
                                                 const db::Run& run) const {
  TABIYA_ASSIGN_OR_RETURN(const auto tally, db::TallyGames(connection, run.id));
  v1::Summary summary;
  ResultCounts counts{};
  for (const db::GameTally& group : tally) {
    v1::Summary::Ending& ending = *summary.add_endings();
    ending.set_reason(group.reason);
    ending.set_white_points(group.white_points);
    ending.set_games(group.games);
    counts.at(group.white_points) += group.games;
    summary.set_games(summary.games() + group.games);
    summary.set_turns(summary.turns() + group.turns);
    summary.set_steps(summary.steps() + group.steps);
    if (group.reason == kLengthLimit) {
      summary.set_cut_short(summary.cut_short() + group.games);
    } else if (group.white_points == kDrawPoints) {
      summary.set_draws(summary.draws() + group.games);
    }
  }
  const ClusterSums clusters = tally.empty() ? ClusterSums() : tally[0].of_run;
  const ScoreEstimate estimate = EstimateScore(counts, clusters.Weight());
  summary.set_distinct_games(std::llround(clusters.by_game.clusters));
  summary.set_effective_games(clusters.Weight() * clusters.samples);
  summary.set_white_score(estimate.mean);
  summary.set_interval_low(estimate.low);
  summary.set_interval_high(estimate.high);
  return summary;
}

const RunKind& SelfPlayKind() {
  static const SelfPlayRuns kKind;
  return kKind;
}

}  // namespace tabiya
