// What self-play and matches share: a run whose records are games.
#pragma once

#include "coordinator/campaigns/rounds.h"
#include "db/games.h"

namespace tabiya {

// What games with these settings, which must be complete, have in common.
v1::Job GameTemplate(const std::string& engine, const v1::GameSettings& settings,
                     const RuleSet& rule_set);

// Small enough for the numbers of JSON and of R.
uint64_t SeedOfGame(uint64_t run_seed, int64_t start);

// In chess960 the array that a game's seed draws, and otherwise empty.
std::string DrawnStart(const std::string& rule_set, uint64_t seed);

v1::GameResult ResultOf(const db::Game& row);

class GamesCampaign : public RoundsCampaign {
 public:
  absl::StatusOr<v1::Job> Prepare(v1::RunSpec& spec) const override;
  // Openings are numbered without gaps, so the refused ones are only counted.
  bool KeepsRefusedRecords() const override { return false; }
  absl::Status Admit(const v1::RunSpec& spec, const Position& position) const override;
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
  explicit GamesCampaign(int games_per_start) : games_per_start_(games_per_start) {}

 private:
  const int games_per_start_;
};

}  // namespace tabiya
