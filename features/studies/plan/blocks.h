// Has the blocks of a study played, and notes their games.
#pragma once

#include <map>

#include "features/proposals/plan/arbiter.h"
#include "features/studies/plan/pie.h"
#include "stats/score_interval.h"

namespace tabiya::study {

// The games that a series with a target width gets, given its first. The number rests on their
// spread and not on their mean, so the usual interval holds (Stein's two stages).
inline constexpr int64_t kPilotGames = 4 * kBlockGames;
int64_t GamesAfterPilot(const ResultCounts& pilot, double width);

// It lasts no longer than its inquiry.
class Blocks {
 public:
  Blocks(v1::Study study, Inquiry& inquiry)
      : study_(std::move(study)), plan_(PlanOf(study_)), inquiry_(inquiry) {}

  const std::vector<Series>& plan() const { return plan_; }

  // It has no games if the series has reached its width before it.
  Eventual<v1::StudyBlock> Play(int64_t ordinal);
  // Of a block that is not complete: those of its games, or pairs, that are stored. It has none if
  // its starts follow from other jobs, and nothing that takes further searches is noted.
  absl::StatusOr<v1::StudyBlock> SoFar(int64_t ordinal);

 private:
  Eventual<int64_t> GamesNeeded(const Series& series);
  Eventual<> PlaySeries(const Series& series, int64_t first, int64_t end, v1::StudyBlock& block);
  Eventual<> PlayProposals(const Series& series, int64_t first, int64_t end, v1::StudyBlock& block);
  Eventual<> Note(const Series& series, v1::StudyBlock& block);

  const v1::Study study_;
  const std::vector<Series> plan_;
  Inquiry& inquiry_;
  std::map<int, Arbiter> arbiters_;
};

}  // namespace tabiya::study
