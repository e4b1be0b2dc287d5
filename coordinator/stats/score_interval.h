// The mean result of a fixed number of games, and how sure it is.
#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/outcome.h"

namespace tabiya {

// How many games ended with each number of points for White.
using ResultCounts = std::array<int64_t, kFullPoints + 1>;

struct ScoreEstimate {
  double mean = 0.5;
  double low = 0;
  double high = 1;
};

// A 95% interval: the normal one, after adding about two wins and two losses. For games with no
// draws this is Agresti and Coull's, and it keeps its width when every game ends alike. It is not
// valid if the number of games was chosen by looking at their results.
ScoreEstimate EstimateScore(const ResultCounts& counts);

}  // namespace tabiya
