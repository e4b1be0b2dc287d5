// The runs whose records are games: self-play and matches.
#pragma once

#include "coordinator/planning/rounds_kind.h"

namespace tabiya {

class GamesKind : public RoundsKind {
 public:
  absl::StatusOr<v1::Job> Prepare(const NewRun& run, v1::RunSpec& spec) const override;
  std::vector<v1::Player*> PlayersOf(v1::RunSpec& spec) const override;
  absl::StatusOr<Intake> IntakeFor(const v1::RunSpec& spec) const override;
  absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const override;
  absl::StatusOr<std::vector<db::PlannedJob>> Plan(db::Connection& connection, const db::Run& run,
                                                   int64_t first, int64_t end) const override;
  absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& connection,
                                                         const db::Run& run, int64_t first,
                                                         int64_t end) const override;
  absl::StatusOr<v1::Summary> Summarize(db::Connection& connection,
                                        const db::Run& run) const override;

 protected:
  // With two games to a start, the players exchange colours for the second.
  explicit GamesKind(int games_per_start) : games_per_start_(games_per_start) {}

 private:
  const int games_per_start_;
};

// Plays a fixed number of games. Each has a seed of its own, made from the run's seed and its
// number, so a longer run begins with the games of a shorter one.
const RunKind& SelfPlayKind();
// Pairs of games between two players, to a fixed number or to a sequential test's verdict.
const RunKind& MatchKind();

}  // namespace tabiya
