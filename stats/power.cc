#include "stats/power.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/random/sobol.hpp>

#include "stats/intervals.h"

namespace tabiya {
namespace {

// One less than a power of two, which spreads Sobol's points evenly about the middle.
constexpr size_t kTrials = 511;
constexpr double kMaxSamples = 1e9;
constexpr double kCloseEnough = 1.001;

// What `samples` fresh ones would give, if the estimate is off by `error` times the shorter side of
// its interval.
ScoreEstimate Repeated(const SampledEstimate& part, double samples, double error) {
  const double shrink = std::sqrt(static_cast<double>(part.samples) / samples);
  const double down = shrink * (part.estimate.mean - part.estimate.low);
  const double up = shrink * (part.estimate.high - part.estimate.mean);
  const double mean = part.estimate.mean + error * std::min(down, up);
  return {mean, mean - down, mean + up};
}

}  // namespace

std::optional<double> SampleSizeForHalfPower(
    std::span<const SampledEstimate> parts,
    const std::function<bool(std::span<const ScoreEstimate>)>& decides) {
  boost::random::sobol points(parts.size());
  const boost::math::normal in_half_widths(0, 1 / NormalCriticalValue(kErrorRate));
  std::vector<double> errors(kTrials * parts.size());
  for (double& error : errors) error = quantile(in_half_widths, std::ldexp(points(), -64));
  const auto enough = [&](double samples) {
    size_t decided = 0;
    std::vector<ScoreEstimate> trial(parts.size());
    for (auto error = errors.begin(); error != errors.end(); decided += decides(trial) ? 1 : 0) {
      for (size_t i = 0; i < parts.size(); ++i) trial[i] = Repeated(parts[i], samples, *error++);
    }
    return 2 * decided > kTrials;
  };
  auto fewest = static_cast<double>(std::ranges::min(parts, {}, &SampledEstimate::samples).samples);
  double most = kMaxSamples;
  if (fewest < 1 || !enough(most)) return std::nullopt;
  while (most > kCloseEnough * fewest) {
    const double middle = std::sqrt(fewest * most);
    (enough(middle) ? most : fewest) = middle;
  }
  return most;
}

double DetectableDifference(int64_t games) {
  constexpr double kPower = 0.8;
  return (NormalCriticalValue(kErrorRate) + quantile(boost::math::normal(), kPower)) *
         std::sqrt(0.5 / static_cast<double>(games));
}

}  // namespace tabiya
