#include "coordinator/stats/score_interval.h"

#include <algorithm>
#include <cmath>

namespace tabiya {

ScoreEstimate EstimateScore(const ResultCounts& counts) {
  constexpr double kZ = 1.959963984540054;  // The normal distribution's 97.5th percentile.
  constexpr double kAddedWins = kZ * kZ / 2;
  double games = 0;
  double sum = 0;
  double squares = 0;
  for (int points = 0; points <= kFullPoints; ++points) {
    const double score = points / double{kFullPoints};
    const auto count = static_cast<double>(counts[points]);
    games += count;
    sum += count * score;
    squares += count * score * score;
  }
  if (games == 0) return {};
  const double padded = games + 2 * kAddedWins;
  const double centre = (sum + kAddedWins) / padded;
  const double reach = kZ * std::sqrt(((squares + kAddedWins) / padded - centre * centre) / padded);
  return {sum / games, std::max(centre - reach, 0.0), std::min(centre + reach, 1.0)};
}

}  // namespace tabiya
