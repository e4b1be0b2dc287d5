#include "engine/eval/score.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tabiya {
namespace {

constexpr auto kCurve = [] {
  constexpr uint64_t kOne = uint64_t{1} << 31;
  constexpr uint64_t kDecay = 2135157251;  // 10^(-1/400) * kOne
  std::array<int32_t, kSaturated + 1> curve{};
  uint64_t odds_against = kOne;
  for (int32_t& expectation : curve) {
    expectation = static_cast<int32_t>(kCertain * kOne / (kOne + odds_against));
    odds_against = odds_against * kDecay / kOne;
  }
  curve.back() = kCertain;
  return curve;
}();

}  // namespace

Expectation ExpectationOf(Score score) {
  const Expectation expectation = kCurve[std::min(std::abs(score), kSaturated)];
  return score >= 0 ? expectation : kCertain - expectation;
}

Score ScoreOf(Expectation expectation) {
  if (expectation < kCertain / 2) return -ScoreOf(kCertain - expectation);
  // A search without branches: this runs at every chance node.
  Score score = 0;
  for (int stride = kSaturated / 2; stride > 0; stride /= 2) {
    score += kCurve[score + stride] <= expectation ? stride : 0;
  }
  return expectation >= kCertain ? kSaturated : score;
}

}  // namespace tabiya
