// Arithmetic on 95% intervals of any figure, and what such an interval proves.
#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "stats/score_interval.h"

namespace tabiya {

inline constexpr double kErrorRate = 0.05;

// Two-sided: a standard normal variable is farther from zero with this chance.
double NormalCriticalValue(double chance);
// The same for Student's t, at kErrorRate.
double StudentCriticalValue(int64_t degrees_of_freedom);

// The interval that misses with this chance instead, scaling each side as for a normal
// distribution.
ScoreEstimate AtErrorRate(const ScoreEstimate& estimate, double chance);

// A weighted sum of independent estimates (Zou and Donner's MOVER).
ScoreEstimate LinearCombination(const std::vector<std::pair<double, ScoreEstimate>>& terms);

// How far a score is from a half.
ScoreEstimate Imbalance(const ScoreEstimate& score);
// That of the most uneven of several.
ScoreEstimate LargestImbalance(std::span<const ScoreEstimate> scores);

// The least-squares slope through points that are weighted by their games.
struct TrendPoint {
  double x = 0;
  int64_t games = 0;
  ScoreEstimate y;
};
ScoreEstimate Slope(const std::vector<TrendPoint>& points);

// A test that a figure lies strictly between two bounds. Between finite ones it is Schuirmann's two
// one-sided tests of equivalence.
struct RangeTest {
  enum class Finding : uint8_t { kInside, kOutside, kOpen };
  struct Result {
    Finding finding = Finding::kOpen;
    ScoreEstimate interval;  // The one that decides.
    double confidence = 0;
  };

  double above = -INFINITY;
  double below = INFINITY;
  bool of_a_distance = false;  // Sampling error in either direction lifts such a figure from zero.

  // Over `tests` such, the family-wise error rate is at most kErrorRate (Bonferroni).
  Result operator()(const ScoreEstimate& estimate, int tests) const;
};

}  // namespace tabiya
