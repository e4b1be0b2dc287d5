// Arithmetic on 95% intervals of any figure, and what such an interval proves.
#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "coordinator/stats/score_interval.h"

namespace tabiya {

inline constexpr double kErrorRate = 0.05;

// The distance from zero that a normal variable passes, either way, with this chance.
double NormalBound(double chance);
// The same for Student's, at kErrorRate.
double StudentBound(int64_t degrees_of_freedom);

// The interval that misses with this chance instead, as if each arm were half a normal curve's.
ScoreEstimate AtErrorRate(const ScoreEstimate& estimate, double chance);

// A weighted sum of independent estimates (Zou and Donner's recovery of variance).
ScoreEstimate Combination(const std::vector<std::pair<double, ScoreEstimate>>& terms);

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
  bool of_a_distance = false;  // Luck in either direction lifts such a figure from zero.

  // Of `tests` such, the chance that any has a wrong finding is at most kErrorRate.
  Result operator()(const ScoreEstimate& estimate, int tests) const;
};

}  // namespace tabiya
