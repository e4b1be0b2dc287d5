#include "coordinator/stats/variety.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tabiya {

Variety VarietyOf(const std::vector<int64_t>& counts) {
  constexpr double kZ = 1.96;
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
  const double reach = kZ * std::sqrt(variance);
  const double pairs = n * (n - 1) / 2;
  const auto kinds = [&](double of) { return of > 0 ? std::max(pairs / of, 1.0) : INFINITY; };
  return {.samples = samples,
          .seen = std::ssize(counts),
          .at_least = static_cast<double>(counts.size()) + once * (once - 1) / (2 * (twice + 1)),
          .effective = kinds(matches),
          // With no match at all, up to about four could have been expected.
          .low = kinds(matches + reach + kZ * kZ),
          .high = kinds(matches - reach)};
}

}  // namespace tabiya
