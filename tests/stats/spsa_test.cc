#include "stats/spsa.h"

#include <gtest/gtest.h>

#include "stats/score_interval.h"

namespace tabiya {
namespace {

TEST(Spsa, FindsTheBestValuesFromWinsAndLossesAloneAndKeepsToTheRanges) {
  // The best is 70 on the first axis, and beyond the end of the second. The third does not matter.
  const auto elo = [](const std::vector<int>& at) {
    return -0.1 * (at[0] - 70) * (at[0] - 70) + 5.0 * at[1];
  };
  const Spsa spsa{{{0, 100, 5}, {0, 20, 1}, {0, 100, 5}}, 30'000, 0.004};
  std::vector<double> values = {30, 10, 50};
  Random random(1);
  for (int64_t pair = 0; pair < spsa.pairs; ++pair) {
    Spsa::Trial trial = spsa.Perturb(values, pair, random);
    ASSERT_LE(std::max(trial.plus[1], trial.minus[1]), 20);
    const double chance = ScoreOfElo(elo(trial.plus) - elo(trial.minus));
    double lead = 0;
    for (int game = 0; game < 2; ++game) lead += random.Below(1'000'000) < 1e6 * chance ? 1 : -1;
    for (double& step : trial.steps) step *= lead;
    spsa.Move(trial.steps, values);
  }
  EXPECT_NEAR(values[0], 70, 4);
  EXPECT_GT(values[1], 17);
  EXPECT_LE(values[1], 20);
}

TEST(Spsa, AValueBetweenWholeNumbersIsPlayedAsItIsOnAverage) {
  const Spsa spsa{{{0, 10, 0.5}}, 100, 0.002};
  Random random(2);
  double sum = 0;
  for (int i = 0; i < 4000; ++i) {
    const Spsa::Trial trial = spsa.Perturb(std::vector{4.3}, 99, random);
    ASSERT_EQ(std::abs(trial.plus[0] - trial.minus[0]), 1);
    ASSERT_DOUBLE_EQ(trial.steps[0], 0.001 * (trial.plus[0] - trial.minus[0]));
    sum += trial.plus[0] + trial.minus[0];
  }
  EXPECT_NEAR(sum / 8000, 4.3, 0.03);
}

}  // namespace
}  // namespace tabiya
