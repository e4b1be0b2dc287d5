// Means of what is measured in each game, with 95% intervals by the jackknife. Each is nothing if
// the games are too few to tell.
#pragma once

#include <optional>
#include <span>

#include "stats/score_interval.h"

namespace tabiya {

using Sample = std::span<const double>;

std::optional<ScoreEstimate> MeanOf(Sample values);
// The sum of the first over the sum of the second.
std::optional<ScoreEstimate> RatioOfSums(Sample numerators, Sample denominators);
// The share of the variance of `ys` that a line in `xs` explains, or zero if that line falls. Its
// interval is by Fisher's z-transformation.
std::optional<ScoreEstimate> RSquared(Sample xs, Sample ys);

}  // namespace tabiya
