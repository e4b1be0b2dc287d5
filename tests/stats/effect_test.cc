#include "stats/effect.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace tabiya {
namespace {

// With 20% of draws.
int DrawPoints(Random& random, double score) {
  const double draw = static_cast<double>(random.Below(10'000)) / 10'000;
  return draw < 0.2 ? kTopPoints / 2 : draw < score + 0.1 ? kTopPoints : 0;
}

TEST(Effect, AContrastCoversTheTruthThoughWhiteHasAnEdgeAndTheTraitMoreOften) {
  Random random(1);
  for (const double truth : {0.0, 0.1}) {
    int covered = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      Contrast contrast;
      for (int game = 0; game < 400; ++game) {
        const bool white = random.Below(2) == 0;
        const bool black = random.Below(10) == 0;
        contrast.Add(white, black, DrawPoints(random, 0.6 + truth * (white - black)));
      }
      const ScoreEstimate interval = contrast.Estimate().value().Interval(1);
      covered += interval.low <= truth && truth <= interval.high;
    }
    EXPECT_NEAR(covered, 955, 22);
  }
}

TEST(Effect, ATraitThatHardlyVariesHasNoEstimate) {
  Contrast contrast;
  for (int game = 0; game < 1000; ++game) contrast.Add(game > 20, false, game % 2 * kTopPoints);
  EXPECT_FALSE(contrast.Estimate());
}

TEST(Effect, FiveIdleExperimentsGiveAFindingOneTimeInTwentyAtMost) {
  Random random(2);
  int false_alarms = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    bool found = false;
    for (int experiment = 0; experiment < 5; ++experiment) {
      std::array<PairCounts, 2> arms{};
      for (int pair = 0; pair < 400; ++pair)
        ++arms[pair % 2][DrawPoints(random, 0.5) + DrawPoints(random, 0.4)];
      found = ExcludesZero(DifferenceOfMeans(arms[0], arms[1]).Interval(5)) || found;
    }
    false_alarms += found;
  }
  EXPECT_LE(false_alarms, 50);
  EXPECT_GE(false_alarms, 10);
}

}  // namespace
}  // namespace tabiya
