#include "stats/sprt.h"

#include <gtest/gtest.h>

namespace tabiya {
namespace {

TEST(Sprt, TheLlrAgreesWithTheNormalApproximation) {
  const std::array<int64_t, 5> pairs = {100, 2000, 5000, 2200, 120};
  const double count = 9420;
  const double mean = (2000 * 0.25 + 5000 * 0.5 + 2200 * 0.75 + 120) / count;
  const double variance = (2000 * 0.0625 + 5000 * 0.25 + 2200 * 0.5625 + 120) / count - mean * mean;
  const double high = ScoreOfElo(5);
  EXPECT_NEAR((Sprt{0, 5}.Llr(pairs)),
              count * (high - 0.5) * (2 * mean - high - 0.5) / (2 * variance), 0.02);
}

TEST(Sprt, ResultsThatAreAllAlikeGiveFiniteAnswers) {
  for (size_t only = 0; only < 5; ++only) {
    std::array<int64_t, 5> pairs{};
    pairs[only] = 100;
    const double ratio = Sprt{0, 20}.Llr(pairs);
    EXPECT_TRUE(std::isfinite(ratio));
    EXPECT_EQ(ratio > 0, only > 2);
    const ScoreEstimate estimate = ConfidenceSequence(pairs);
    EXPECT_GT(estimate.high - estimate.low, 0.02);
    EXPECT_LT(estimate.high - estimate.low, 0.15);
  }
}

}  // namespace
}  // namespace tabiya
