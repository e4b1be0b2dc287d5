#include <gtest/gtest.h>

#include <cmath>

#include "stats/compass_search.h"
#include "stats/logistic_regression.h"

namespace tabiya {
namespace {

// Two groups of 4,000 clusters, with 50% and 75% of successes. Predictor 1 marks the second group,
// and predictor 2 is always zero. Each cluster holds its one observation `copies` times.
LogisticFit TwoByTwo(int copies) {
  std::vector<ObservationCluster> clusters;
  for (const int8_t group : {0, 1}) {
    for (int i = 0; i < 4000; ++i) {
      clusters.push_back({.columns = {1, 0}, .outcome = i % 4 < 2 + group ? 1.0 : 0.0});
      for (int copy = 0; copy < copies; ++copy)
        clusters.back().rows.insert(clusters.back().rows.end(), {group, 1});
    }
  }
  return FitLogistic(clusters, 3).value();
}

TEST(LogisticRegression, GivesTheLogOddsRatioAndWoolfsVarianceHoweverOftenAClusterRepeats) {
  for (const int copies : {1, 5}) {
    const LogisticFit fit = TwoByTwo(copies);
    EXPECT_NEAR(fit.coefficients[0], 0, 1e-4);
    EXPECT_NEAR(fit.coefficients[1], std::log(3), 1e-4);
    EXPECT_EQ(fit.coefficients[2], 0);
    EXPECT_NEAR(fit.covariance[1][1], 2.0 / 2000 + 1.0 / 3000 + 1.0 / 1000, 1e-6);
    EXPECT_NEAR(fit.covariance[0][1], -2.0 / 2000, 1e-6);
  }
}

TEST(LogisticRegression, FiellersLimitsAreTheRatiosThatATTestJustRejects) {
  const LogisticFit fit{{6, 2}, {{0.5, 0.1}, {0.1, 0.2}}};
  const ScoreEstimate ratio = fit.FiellerRatio(0, 1, 10).value();
  const auto t = [](double r) { return (6 - 2 * r) / std::sqrt(0.5 - 0.2 * r + 0.2 * r * r); };
  EXPECT_EQ(ratio.mean, 3);
  EXPECT_NEAR(t(ratio.low), 2.228, 1e-3);
  EXPECT_NEAR(t(ratio.high), -2.228, 1e-3);
  EXPECT_FALSE(fit.FiellerRatio(0, 1, 1));  // The denominator could then be zero.
}

TEST(CompassSearch, FindsTheMaximumWithinTheBounds) {
  int x = 0;
  int y = 0;
  CompassSearch({{x, -500, 500}, {y, -10, 10}}, 64,
                [&] { return -std::pow(x + 137, 2) - std::pow(y - 50, 2); });
  EXPECT_EQ(std::pair(x, y), std::pair(-137, 10));
}

}  // namespace
}  // namespace tabiya
