#include "coordinator/stats/effect.h"

#include <gtest/gtest.h>

#include <map>

#include "coordinator/stats/variety.h"
#include "engine/board/random.h"

namespace tabiya {
namespace {

// With 20% of draws.
int DrawPoints(Random& random, double score) {
  const double draw = static_cast<double>(random.Below(10'000)) / 10'000;
  return draw < 0.2 ? kDrawPoints : draw < score + 0.1 ? kFullPoints : 0;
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
  for (int game = 0; game < 1000; ++game) contrast.Add(game > 20, false, game % 2 * kFullPoints);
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
      found = ExcludesZero(LeadOf(arms[0], arms[1]).Interval(5)) || found;
    }
    false_alarms += found;
  }
  EXPECT_LE(false_alarms, 50);
  EXPECT_GE(false_alarms, 10);
}

TEST(Variety, TheIntervalCoversTheEffectiveNumberOfKinds) {
  Random random(3);
  // Half of the draws are of a tenth of the kinds.
  for (const int kinds : {100, 1000, 1'000'000}) {
    const double truth = kinds / (0.1 * 5.5 * 5.5 + 0.9 * 0.5 * 0.5);
    int covered = 0;
    for (int trial = 0; trial < 300; ++trial) {
      std::map<uint64_t, int64_t> drawn;
      for (int i = 0; i < 500; ++i)
        ++drawn[random.Below(random.Below(2) == 0 ? kinds : kinds / 10)];
      std::vector<int64_t> counts;
      for (const auto& [kind, count] : drawn) counts.push_back(count);
      const Variety variety = VarietyOf(counts);
      covered += variety.low <= truth && truth <= variety.high;
    }
    EXPECT_GE(covered, 280) << kinds;
  }
}

}  // namespace
}  // namespace tabiya
