// From many candidates to a few fair and lively ones, by runs that each spend more on fewer.
#pragma once

#include "cli/follow.h"

namespace tabiya {

struct Race {
  v1::RunSpec confirmation;  // A complete judging run.
  size_t wanted = 0;
  int least_distance = 0;  // Between any two that are kept; see DistanceBetween.
  WorkFlags work;
};

// The winners, with the evidence of their confirmation alone: the balanced, then any that are still
// undecided. Fails with CANCELLED if it is interrupted.
absl::StatusOr<std::vector<v1::JudgedRecord>> RunRace(
    const Service& service, const Race& race, const std::vector<v1::InputPosition>& candidates);

}  // namespace tabiya
