// Figures with intervals, as the commands write them.
#pragma once

#include <string>

#include "absl/strings/str_format.h"
#include "report/objects.h"
#include "tabiya/v1/common.pb.h"

namespace tabiya {

inline Object IntervalObject(const v1::Estimate& estimate) {
  return Object::array({Rounded(estimate.low()), Rounded(estimate.high())});
}

// "52.1% (48.0% to 56.2%)"
inline std::string PercentText(const v1::Estimate& estimate) {
  return absl::StrFormat("%.1f%% (%.1f%% to %.1f%%)", 100 * estimate.value(), 100 * estimate.low(),
                         100 * estimate.high());
}

// Below this share of distinct games, the score says more of a few lines than of the game.
inline constexpr double kEnoughDistinct = 0.9;

}  // namespace tabiya
