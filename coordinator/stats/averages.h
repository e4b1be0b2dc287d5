// Means of what is measured in each game, with 95% intervals by the jackknife. Each is nothing if
// the games are too few to tell.
#pragma once

#include <optional>
#include <span>

#include "coordinator/stats/score_interval.h"

namespace tabiya {

using Sample = std::span<const double>;

std::optional<ScoreEstimate> MeanOf(Sample values);
// The sum of the first over the sum of the second.
std::optional<ScoreEstimate> RatioOf(Sample tops, Sample bottoms);
// The share of the variance of `effects` that rises in a line with `causes`.
std::optional<ScoreEstimate> ShareExplained(Sample causes, Sample effects);

}  // namespace tabiya
