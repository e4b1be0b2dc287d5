// Power analysis: how large a fresh sample must be for a test to decide.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "stats/score_interval.h"

namespace tabiya {

struct SampledEstimate {
  ScoreEstimate estimate;
  int64_t samples = 0;
};

// The samples for each of some independent and roughly normal estimates that give `decides` a power
// of 50%, if the truth is as estimated. Nothing if a billion do not.
std::optional<double> SampleSizeForHalfPower(
    std::span<const SampledEstimate> parts,
    const std::function<bool(std::span<const ScoreEstimate>)>& decides);

// The difference between two mean scores, of so many independent games each, that a test at
// kErrorRate finds four times in five even if no game is drawn.
double DetectableDifference(int64_t games);

}  // namespace tabiya
