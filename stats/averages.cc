#include "stats/averages.h"

#include <algorithm>
#include <numeric>
#include <valarray>

#include "stats/intervals.h"

namespace tabiya {
namespace {

using Terms = std::valarray<double>;

// How many standard errors the interval reaches towards a long tail, of which a sample often sees
// too little. `skew` is that of the estimate. This inverts Hall's cubic transformation (1992).
double HallCriticalValue(double bound, double skew) {
  constexpr double kNone = 1e-6;
  if (!(skew > kNone)) return bound;
  return std::max(bound, 3 * (1 - std::cbrt(1 - skew * (bound + skew / 6))) / skew);
}

// Of a smooth function of the sums of each game's terms.
template <typename TermsOf, typename Function>
std::optional<ScoreEstimate> Jackknife(size_t games, TermsOf terms_of, Function function) {
  if (games < 2) return std::nullopt;
  Terms sums = terms_of(0);
  for (size_t game = 1; game < games; ++game) sums += terms_of(game);
  Terms without(games);
  for (size_t game = 0; game < games; ++game) without[game] = function(sums - terms_of(game));
  const auto n = static_cast<double>(games);
  without -= without.sum() / n;
  const double squares = (without * without).sum();
  const double error = std::sqrt(squares * (n - 1) / n);
  const double skew = -(without * without * without).sum() / std::pow(squares, 1.5);
  const double bound = StudentCriticalValue(static_cast<int64_t>(games) - 1);
  const double value = function(sums);
  if (!std::isfinite(value + error)) return std::nullopt;
  return ScoreEstimate{value, value - error * HallCriticalValue(bound, -skew),
                       value + error * HallCriticalValue(bound, skew)};
}

}  // namespace

std::optional<ScoreEstimate> MeanOf(Sample values) {
  return RatioOfSums(values, std::vector<double>(values.size(), 1));
}

std::optional<ScoreEstimate> RatioOfSums(Sample numerators, Sample denominators) {
  std::optional<ScoreEstimate> ratio = Jackknife(
      numerators.size(), [&](size_t game) { return Terms{numerators[game], denominators[game]}; },
      [](const Terms& sums) { return sums[0] / sums[1]; });
  if (ratio && std::ranges::min(numerators) >= 0) ratio->low = std::max(ratio->low, 0.0);
  return ratio;
}

std::optional<ScoreEstimate> RSquared(Sample xs, Sample ys) {
  const std::optional<ScoreEstimate> fisher = Jackknife(
      xs.size(),
      [&](size_t game) {
        const double x = xs[game];
        const double y = ys[game];
        return Terms{1, x, y, x * x, y * y, x * y};
      },
      [](const Terms& s) {
        return std::atanh((s[0] * s[5] - s[1] * s[2]) /
                          std::sqrt((s[0] * s[3] - s[1] * s[1]) * (s[0] * s[4] - s[2] * s[2])));
      });
  if (!fisher) return std::nullopt;
  const auto share = [](double z) { return std::pow(std::tanh(std::max(z, 0.0)), 2); };
  return ScoreEstimate{share(fisher->mean), share(fisher->low), share(fisher->high)};
}

}  // namespace tabiya
