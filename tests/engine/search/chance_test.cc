#include "engine/search/chance.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace tabiya {
namespace {

// Each search tells as little as a fail-soft one may, or anything up to the outcome's true value.
TEST(Chance, AnEstimateIsATrueBoundOnTheAverageOfTheValues) {
  Random random(1);
  const auto between = [&](Score low, Score high) {
    return low + static_cast<Score>(random.Below(high - low + 1));
  };
  for (int trial = 0; trial < 20'000; ++trial) {
    const Score typical = between(-900, 900);
    const Score hoped = typical + between(0, 900);
    ChanceBounds unknown;
    for (int outcome = 0; outcome < 4; ++outcome) unknown.AddOutcome(between(1, 3));
    ChanceBounds known = unknown;
    for (int outcome = 0; outcome < 4; ++outcome)
      known.Learn(outcome, outcome == 0 ? hoped : typical, -kInfinite, kInfinite);
    const Score truth = known.Lower();
    const Score alpha = truth + between(-300, 300);
    const Score beta = alpha + (trial % 2 == 0 ? 1 : between(2, 400));
    const Score score =
        EstimateChance(unknown, alpha, beta, 8, [&](int outcome, Score low, Score high) {
          const Score value = outcome == 0 ? hoped : typical;
          if (value <= low) return trial % 3 == 0 ? low : between(value, low);
          if (value >= high) return trial % 3 == 0 ? high : between(high, value);
          return value;
        });
    SCOPED_TRACE(trial);
    if (score > alpha) ASSERT_GE(truth, score);
    if (score < beta) ASSERT_LE(truth, score);
  }
}

}  // namespace
}  // namespace tabiya
