#include "stats/clusters.h"

#include <algorithm>
#include <cmath>

#include "stats/intervals.h"

namespace tabiya {

double ClusterSums::Weight() const {
  constexpr double kNoSpread = 1e-9;
  const Grouping& grouping = by_opening.clusters > 1 ? by_opening : by_game;
  const double clusters = grouping.clusters;
  if (clusters == samples && by_game.clusters == samples) return 1;
  if (clusters < 2) return 1 / samples;
  const double mean = sum / samples;
  const double within = (squares - sum * mean) * samples / (samples - 1);
  const double between = (grouping.totals_squared - 2 * mean * grouping.sizes_by_totals +
                          mean * mean * grouping.sizes_squared) *
                         clusters / (clusters - 1);
  // Samples that are all alike cannot show that a cluster is worth more than one of them.
  const double design_effect =
      within < kNoSpread ? grouping.sizes_squared / samples : std::max(between / within, 1.0);
  const double allowance = std::pow(StudentCriticalValue(std::llround(samples) - 1) /
                                        StudentCriticalValue(std::llround(clusters) - 1),
                                    2);
  return std::max(std::min(allowance / design_effect, samples / by_game.sizes_squared),
                  1 / samples);
}

void ClusteredSample::Cluster::Add(double value, ClusterSums::Grouping& grouping) {
  grouping.clusters += size == 0 ? 1 : 0;
  grouping.sizes_squared += 2 * size + 1;
  grouping.sizes_by_totals += total + (size + 1) * value;
  grouping.totals_squared += (2 * total + value) * value;
  size += 1;
  total += value;
}

bool ClusteredSample::Add(uint64_t opening, uint64_t game, double value) {
  const bool is_new = !games_.contains(game);
  sums_.samples += 1;
  sums_.sum += value;
  sums_.squares += value * value;
  openings_[opening].Add(value, sums_.by_opening);
  games_[game].Add(value, sums_.by_game);
  return is_new;
}

ScoreEstimate Widened(const ScoreEstimate& estimate, double weight) {
  const double stretch = 1 / std::sqrt(weight) - 1;
  const auto [mean, low, high] = estimate;
  const double lower = low - stretch * (mean - low);
  return {mean, low >= 0 ? std::max(lower, 0.0) : lower, high + stretch * (high - mean)};
}

}  // namespace tabiya
