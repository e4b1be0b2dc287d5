// Games are simulated in openings that each favour a colour by their own amount, and with lines
// that come again and again. The truth is the mean over all openings, which is a half.
#include "stats/clusters.h"

#include <gtest/gtest.h>

#include <functional>

#include "base/random.h"

namespace tabiya {
namespace {

double Uniform(Random& random) { return static_cast<double>(random.Below(1 << 30)) / (1 << 30); }

int PointsOf(Random& random, double score) {
  const double roll = Uniform(random) - (score - 0.15);
  return roll < 0 ? 10 : roll < 0.3 ? 5 : 0;
}

struct Games {
  ResultCounts counts{};
  ClusteredSample sample;

  void Add(uint64_t opening, uint64_t game, int points) {
    ++counts.at(points);
    sample.Add(opening, game, points);
  }
};

// With the weight, and as if the games were independent.
std::pair<double, double> Coverage(const std::function<void(Random&, Games&)>& play) {
  constexpr int kTrials = 2000;
  Random random(1);
  std::pair<double, double> covered;
  for (int trial = 0; trial < kTrials; ++trial) {
    Games games;
    play(random, games);
    const auto covers = [&](double weight) {
      const ScoreEstimate score = EstimateScore(games.counts, weight);
      return score.low <= 0.5 && 0.5 <= score.high ? 1.0 / kTrials : 0;
    };
    covered.first += covers(games.sample.Weight());
    covered.second += covers(1);
  }
  std::printf("%.1f%%, and %.1f%% as if independent\n", 100 * covered.first, 100 * covered.second);
  return covered;
}

TEST(ClusterCoverage, GamesFromAFewOpeningsOrMany) {
  for (const auto& [openings, each] : {std::pair(3, 100), {10, 40}, {50, 10}}) {
    const auto [allowed, naive] = Coverage([&](Random& random, Games& games) {
      for (int opening = 0; opening < openings; ++opening) {
        const double score = 0.2 + 0.3 * (Uniform(random) + Uniform(random));
        for (int game = 0; game < each; ++game)
          games.Add(opening, random.Next(), PointsOf(random, score));
      }
    });
    EXPECT_GE(allowed, 0.94) << openings;
    EXPECT_LE(allowed, openings < 10 ? 0.99 : 0.97) << openings;
    EXPECT_LT(naive, 0.87) << openings;
  }
}

TEST(ClusterCoverage, RepeatedGames) {
  for (const double share_of_commonest : {0.0, 0.25}) {
    const auto [allowed, naive] = Coverage([&](Random& random, Games& games) {
      std::array<int, 100> lines{};
      for (int& points : lines) points = PointsOf(random, 0.5);
      for (int game = 0; game < 400; ++game) {
        const uint64_t line = Uniform(random) < share_of_commonest ? 0 : random.Below(lines.size());
        games.Add(0, line, lines.at(line));
      }
    });
    EXPECT_GE(allowed, 0.94) << share_of_commonest;
    if (share_of_commonest == 0) EXPECT_LE(allowed, 0.97);
    EXPECT_LT(naive, 0.7) << share_of_commonest;
  }
}

TEST(Clusters, IndependentGamesCountInFullAndCopiesForNothing) {
  ClusteredSample sample;
  for (int game = 0; game < 50; ++game) EXPECT_TRUE(sample.Add(0, game, game % 3));
  EXPECT_EQ(sample.Weight(), 1);
  for (int copy = 0; copy < 150; ++copy) EXPECT_FALSE(sample.Add(0, copy % 50, copy % 50 % 3));
  EXPECT_NEAR(200 * sample.Weight(), 48, 2);

  ClusteredSample one;
  for (int copy = 0; copy < 50; ++copy) one.Add(0, 7, 1);
  EXPECT_DOUBLE_EQ(50 * one.Weight(), 1);
}

}  // namespace
}  // namespace tabiya
