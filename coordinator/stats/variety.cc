#include "coordinator/stats/variety.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "proto/measures.h"

namespace tabiya {

Variety VarietyOf(const std::vector<int64_t>& counts) {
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
  const double reach = kUsualBound * std::sqrt(variance);
  const double pairs = n * (n - 1) / 2;
  const auto kinds = [&](double of) { return of > 0 ? std::max(pairs / of, 1.0) : INFINITY; };
  return {.samples = samples,
          .seen = std::ssize(counts),
          .at_least = static_cast<double>(counts.size()) + once * (once - 1) / (2 * (twice + 1)),
          .effective = kinds(matches),
          // With no match at all, up to about four could have been expected.
          .low = kinds(matches + reach + kUsualBound * kUsualBound),
          .high = kinds(matches - reach)};
}

ScoreEstimate EntropyOf(const std::vector<int64_t>& counts) {
  const Variety variety = VarietyOf(counts);
  const auto pairs = static_cast<double>(variety.samples * (variety.samples - 1)) / 2;
  return {std::log2(std::min(variety.effective, pairs)), std::log2(variety.low),
          std::log2(variety.high)};
}

// The variance is Efron and Stein's bound, and the rest is for when nearly every draw is new or
// none is.
ScoreEstimate DistinctOf(const std::vector<int64_t>& counts) {
  const auto samples = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  const auto once = static_cast<double>(std::ranges::count(counts, 1));
  const auto seen = static_cast<double>(counts.size());
  const double reach =
      kUsualBound * std::sqrt(once * (1 - once / samples) + kUsualBound * kUsualBound);
  return {seen, std::max(seen - reach, 1.0), std::min(seen + reach, samples)};
}

}  // namespace tabiya
