#include "stats/intervals.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <utility>

namespace tabiya {

double NormalCriticalValue(double chance) {
  return quantile(complement(boost::math::normal(), chance / 2));
}

double StudentCriticalValue(int64_t degrees_of_freedom) {
  const boost::math::students_t curve(static_cast<double>(degrees_of_freedom));
  return quantile(complement(curve, kErrorRate / 2));
}

ScoreEstimate AtErrorRate(const ScoreEstimate& estimate, double chance) {
  // A simulation of power asks for the same chance many thousands of times, and a quantile is slow.
  thread_local double last_chance = kErrorRate;
  thread_local double stretch = 1;
  if (std::exchange(last_chance, chance) != chance)
    stretch = NormalCriticalValue(chance) / NormalCriticalValue(kErrorRate);
  const auto [mean, low, high] = estimate;
  // A side that was cut off at zero is longer than it looks, and must not shrink.
  return {mean, mean - std::max(stretch, low == 0 ? 1.0 : 0.0) * (mean - low),
          mean + stretch * (high - mean)};
}

ScoreEstimate LinearCombination(const std::vector<std::pair<double, ScoreEstimate>>& terms) {
  double sum = 0;
  double down = 0;
  double up = 0;
  for (const auto& [weight, term] : terms) {
    sum += weight * term.mean;
    down = std::hypot(down, weight * (term.mean - (weight > 0 ? term.low : term.high)));
    up = std::hypot(up, weight * (term.mean - (weight > 0 ? term.high : term.low)));
  }
  return {sum, sum - down, sum + up};
}

ScoreEstimate Imbalance(const ScoreEstimate& score) {
  return {std::abs(score.mean - 0.5), std::max({0.0, score.low - 0.5, 0.5 - score.high}),
          std::max(score.high - 0.5, 0.5 - score.low)};
}

// Each score could lift the lower end wrongly, but only the truly most uneven can fail the upper.
ScoreEstimate LargestImbalance(std::span<const ScoreEstimate> scores) {
  ScoreEstimate largest{0, 0, 0};
  for (const ScoreEstimate& score : scores) {
    const ScoreEstimate each = Imbalance(score);
    const double low = AtErrorRate(each, kErrorRate / static_cast<double>(scores.size())).low;
    largest = {std::max(largest.mean, each.mean), std::max(largest.low, low),
               std::max(largest.high, each.high)};
  }
  return largest;
}

ScoreEstimate Slope(const std::vector<TrendPoint>& points) {
  const auto sum = [&](auto term) {
    double total = 0;
    for (const TrendPoint& point : points)
      total += static_cast<double>(point.games) * term(point.x);
    return total;
  };
  const double centre = sum([](double x) { return x; }) / sum([](double) { return 1.0; });
  const double spread = sum([&](double x) { return std::pow(x - centre, 2); });
  std::vector<std::pair<double, ScoreEstimate>> terms;
  for (const TrendPoint& point : points)
    terms.emplace_back(static_cast<double>(point.games) * (point.x - centre) / spread, point.y);
  return LinearCombination(terms);
}

RangeTest::Result RangeTest::operator()(const ScoreEstimate& estimate, int tests) const {
  const double mean = estimate.mean;
  const bool looks_inside = mean > above && mean < below;
  // Only one end of the interval can err, unless a figure between two bounds is called outside.
  const bool either_end = (!looks_inside && std::isfinite(above) && std::isfinite(below)) ||
                          (of_a_distance && (looks_inside ? std::isfinite(above) : mean >= below));
  const double chance = (either_end ? 1 : 2) * kErrorRate / tests;
  Result result{.interval = AtErrorRate(estimate, chance), .confidence = 1 - chance};
  for (const double bound : {above, below}) {
    const bool is_far_side = !looks_inside && (bound == above) != (mean <= above);
    if (!std::isfinite(bound) || is_far_side) continue;
    const bool is_clear = result.interval.low > bound || result.interval.high < bound;
    if (!is_clear || (bound == 0 && estimate.low == 0)) return result;
  }
  result.finding = looks_inside ? Finding::kInside : Finding::kOutside;
  return result;
}

}  // namespace tabiya
