#include "stats/spsa.h"

#include <algorithm>
#include <cmath>

namespace tabiya {
namespace {

// Spall's exponents, and his stability constant as a share of all the pairs.
constexpr double kAlpha = 0.602;
constexpr double kGamma = 0.101;
constexpr double kStability = 0.1;
constexpr int kDithers = 1024;

}  // namespace

Spsa::Trial Spsa::Perturb(std::span<const double> values, int64_t pairs_played,
                          Random& random) const {
  const auto all = static_cast<double>(pairs);
  const auto now = static_cast<double>(pairs_played + 1);
  // Each of Spall's two gains, over its last value.
  const double width = std::pow(all / now, kGamma);
  const double gain = std::pow((kStability * all + all) / (kStability * all + now), kAlpha);
  Trial trial;
  for (size_t i = 0; i < axes.size(); ++i) {
    const Axis& axis = axes[i];
    const double signed_last =
        random.Below(2) == 0 ? axis.last_perturbation : -axis.last_perturbation;
    const double dither = static_cast<double>(random.Below(kDithers)) / kDithers;
    const auto rounded = [&](double value) {
      return std::clamp(static_cast<int>(std::floor(value + dither)), axis.least, axis.most);
    };
    trial.plus.push_back(rounded(values[i] + width * signed_last));
    trial.minus.push_back(rounded(values[i] - width * signed_last));
    trial.steps.push_back(last_rate * signed_last * gain / width);
  }
  return trial;
}

void Spsa::Move(std::span<const double> moves, std::span<double> values) const {
  for (size_t i = 0; i < axes.size(); ++i)
    values[i] = std::clamp<double>(values[i] + moves[i], axes[i].least, axes[i].most);
}

}  // namespace tabiya
