// What a study notes of one game, by replaying it.
#pragma once

#include <vector>

#include "engine/eval/calibration.h"
#include "engine/rules/position.h"
#include "tabiya/v1/studies.pb.h"

namespace tabiya::study {

// A step of chance that could have gone otherwise.
struct Roll {
  std::vector<Position> outcomes;
  std::vector<int> odds;
  size_t taken = 0;

  // What it added to White's expected score, which on average is nothing whatever the `forecasts`.
  double Luck(std::span<const double> forecasts) const;
};

// The index of the first turn that is the players' own, in a game of the block.
absl::StatusOr<int> EndOfOpening(const v1::StudyBlock& block, const v1::StudyGame& game);

// Fills in a game that has its start and its result, and drops the steps and scores from that.
// `rolls` may be null.
absl::Status NoteFacts(const v1::StudyBlock& block, const Calibration& calibration,
                       v1::StudyGame& game, std::vector<Roll>* rolls);

}  // namespace tabiya::study
