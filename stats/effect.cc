#include "stats/effect.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stats/intervals.h"

namespace tabiya {
namespace {

// Below this, the normal curve is a poor guide to the far tails that a correction asks about.
constexpr int64_t kMinGamesOfAKind = 30;

int64_t Total(ScoreCounts counts) { return std::reduce(counts.begin(), counts.end()); }

}  // namespace

ScoreEstimate Effect::Interval(int comparisons) const {
  const double half_width = NormalCriticalValue(kErrorRate / comparisons) * standard_error;
  return {size, std::max(size - half_width, -1.0), std::min(size + half_width, 1.0)};
}

Effect DifferenceOfMeans(ScoreCounts one, ScoreCounts other) {
  const ScoreEstimate lead = Difference(EstimateScore(one), EstimateScore(other));
  return {lead.mean,
          std::max(lead.high - lead.mean, lead.mean - lead.low) / NormalCriticalValue(kErrorRate)};
}

int64_t Contrast::Games() const {
  return Total(counts_[0]) + Total(counts_[1]) + Total(counts_[2]);
}

std::optional<Effect> Contrast::Estimate() const {
  const int64_t commonest = std::max({Total(counts_[0]), Total(counts_[1]), Total(counts_[2])});
  if (Games() - commonest < kMinGamesOfAKind) return std::nullopt;
  const auto sum = [&](auto term) {
    double total = 0;
    for (int lead = -1; lead <= 1; ++lead) {
      const ResultCounts& counts = counts_[lead + 1];
      for (size_t points = 0; points < counts.size(); ++points)
        total += static_cast<double>(counts[points]) * term(lead, ScoreAt(counts, points));
    }
    return total;
  };
  const auto games = static_cast<double>(Games());
  const double mean_x = sum([](double x, double) { return x; }) / games;
  const double mean_y = sum([](double, double y) { return y; }) / games;
  const double spread = sum([&](double x, double) { return std::pow(x - mean_x, 2); });
  const double slope = sum([&](double x, double y) { return (x - mean_x) * y; }) / spread;
  // The larger of the variance under the null hypothesis of no effect and the sandwich estimate.
  const double under_null =
      sum([&](double, double y) { return std::pow(y - mean_y, 2); }) / games / spread;
  const double robust = sum([&](double x, double y) {
                          return std::pow((x - mean_x) * (y - mean_y - slope * (x - mean_x)), 2);
                        }) /
                        (spread * spread);
  return Effect{slope, std::sqrt(std::max(under_null, robust))};
}

}  // namespace tabiya
