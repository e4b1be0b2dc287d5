#include "stats/diversity.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tabiya {

Diversity DiversityOf(const std::vector<int64_t>& counts) {
  const int64_t samples = std::reduce(counts.begin(), counts.end());
  const auto once = static_cast<double>(std::ranges::count(counts, 1));
  const auto twice = static_cast<double>(std::ranges::count(counts, 2));
  const auto n = static_cast<double>(samples);
  double matches = 0;  // Pairs of draws that coincide.
  for (int64_t count : counts) matches += static_cast<double>(count * (count - 1)) / 2;
  // The jackknife's variance, which for rare matches is about twice a Poisson count's.
  double variance = 0;
  for (int64_t count : counts)
    variance +=
        static_cast<double>(count) * std::pow(static_cast<double>(count - 1) - 2 * matches / n, 2);
  const double half_width = kZ95 * std::sqrt(variance);
  const double pairs = n * (n - 1) / 2;
  const auto kinds = [&](double of) { return of > 0 ? std::max(pairs / of, 1.0) : INFINITY; };
  return {.samples = samples,
          .richness = std::ssize(counts),
          .chao1 = static_cast<double>(counts.size()) + once * (once - 1) / (2 * (twice + 1)),
          .inverse_simpson = kinds(matches),
          // With no match at all, up to about four could have been expected.
          .low = kinds(matches + half_width + kZ95 * kZ95),
          .high = kinds(matches - half_width)};
}

ScoreEstimate CollisionEntropy(const std::vector<int64_t>& counts) {
  const Diversity diversity = DiversityOf(counts);
  const auto pairs = static_cast<double>(diversity.samples * (diversity.samples - 1)) / 2;
  return {std::log2(std::min(diversity.inverse_simpson, pairs)), std::log2(diversity.low),
          std::log2(diversity.high)};
}

// The variance is Efron and Stein's bound, and the rest is for when nearly every draw is new or
// none is.
ScoreEstimate ExpectedRichness(const std::vector<int64_t>& counts) {
  const auto samples = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  const auto once = static_cast<double>(std::ranges::count(counts, 1));
  const auto seen = static_cast<double>(counts.size());
  const double half_width = kZ95 * std::sqrt(once * (1 - once / samples) + kZ95 * kZ95);
  return {seen, std::max(seen - half_width, 1.0), std::min(seen + half_width, samples)};
}

}  // namespace tabiya
