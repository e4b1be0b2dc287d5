// Matches are simulated with a known lead. Each opening favours White by its own amount, so the two
// games of a pair are not independent.
#include <gtest/gtest.h>

#include <cmath>

#include "coordinator/campaigns/match/standing.h"
#include "coordinator/stats/sprt.h"
#include "engine/board/random.h"

namespace tabiya {
namespace {

using Standing = v1::MatchSummary;

std::vector<db::GameEnd> Simulated(double elo, double draws, int games, Random& random) {
  const auto uniform = [&] { return static_cast<double>(random.Below(1 << 30)) / (1 << 30); };
  const double score = ScoreOfElo(elo);
  const double room = std::min(score, 1 - score) - draws / 2;
  std::vector<db::GameEnd> results;
  double bias = 0;
  for (int game = 0; game < games; ++game) {
    bias = game % 2 == 0 ? room * uniform() : -bias;
    const double roll = uniform() - (score + bias - draws / 2);
    const int points = roll < 0 ? 10 : roll < draws ? 5 : 0;
    results.push_back({game, game % 2 == 0 ? points : 10 - points});
  }
  return results;
}

v1::Match Tested(double elo0, double elo1, int games, int round_pairs) {
  v1::Match match;
  match.set_games(games);
  v1::Sprt& test = *match.mutable_sprt();
  test.set_elo0(elo0);
  test.set_elo1(elo1);
  test.set_alpha(0.05);
  test.set_beta(0.05);
  test.set_round_pairs(round_pairs);
  return match;
}

bool CoversScore(const Standing& standing, double elo) {
  return standing.interval_low() <= ScoreOfElo(elo) && ScoreOfElo(elo) <= standing.interval_high();
}

TEST(MatchStatistics, TheIntervalCoversAtItsRateAndIsNotMuchWider) {
  constexpr int kTrials = 2000;
  Random random(1);
  for (const auto& [elo, draws, games] :
       {std::tuple(0, 0.5, 400), {60, 0.2, 200}, {-250, 0.1, 200}, {30, 0.3, 20}}) {
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial)
      covered += CoversScore(StandingOf({}, Simulated(elo, draws, games, random)), elo) ? 1 : 0;
    EXPECT_GE(covered, 0.94 * kTrials) << elo;
    if (games >= 200) EXPECT_LE(covered, 0.98 * kTrials) << elo;
  }
}

TEST(MatchStatistics, TheTestErrsAtMostAtItsRatesAndItsIntervalStillCovers) {
  constexpr int kTrials = 1000;
  constexpr int kMostGames = 3000;
  Random random(2);
  for (const auto& [elo, wrong] :
       {std::pair(0, Standing::VERDICT_PASSED), {30, Standing::VERDICT_FAILED}}) {
    int errors = 0;
    int open = 0;
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const Standing standing =
          StandingOf(Tested(0, 30, kMostGames, 8), Simulated(elo, 0.4, kMostGames, random));
      errors += standing.verdict() == wrong ? 1 : 0;
      open += standing.verdict() == Standing::VERDICT_OPEN ? 1 : 0;
      covered += CoversScore(standing, elo) ? 1 : 0;
    }
    EXPECT_LE(errors, 0.06 * kTrials) << elo;
    EXPECT_GE(errors, 0.02 * kTrials) << elo;
    EXPECT_LE(open, 0.01 * kTrials) << elo;
    EXPECT_GE(covered, 0.95 * kTrials) << elo;
  }
}

TEST(MatchStatistics, TheRatioAgreesWithTheNormalApproximation) {
  const std::array<int64_t, 5> pairs = {100, 2000, 5000, 2200, 120};
  const double count = 9420;
  const double mean = (2000 * 0.25 + 5000 * 0.5 + 2200 * 0.75 + 120) / count;
  const double variance = (2000 * 0.0625 + 5000 * 0.25 + 2200 * 0.5625 + 120) / count - mean * mean;
  const double high = ScoreOfElo(5);
  EXPECT_NEAR((SequentialTest{0, 5}.Ratio(pairs)),
              count * (high - 0.5) * (2 * mean - high - 0.5) / (2 * variance), 0.02);
}

TEST(MatchStatistics, ResultsThatAreAllAlikeGiveFiniteAnswers) {
  for (size_t only = 0; only < 5; ++only) {
    std::array<int64_t, 5> pairs{};
    pairs[only] = 100;
    const double ratio = SequentialTest{0, 20}.Ratio(pairs);
    EXPECT_TRUE(std::isfinite(ratio));
    EXPECT_EQ(ratio > 0, only > 2);
    const ScoreEstimate estimate = EstimateScoreAnyTime(pairs);
    EXPECT_GT(estimate.high - estimate.low, 0.02);
    EXPECT_LT(estimate.high - estimate.low, 0.15);
  }
}

TEST(MatchStanding, NoVerdictIsGivenPastAGapAndNoneCountsLaterGames) {
  Random random(3);
  std::vector<db::GameEnd> results = Simulated(300, 0.1, 400, random);
  const Standing whole = StandingOf(Tested(0, 50, 400, 8), results);
  EXPECT_EQ(whole.verdict(), Standing::VERDICT_PASSED);
  EXPECT_EQ(whole.games() % 16, 0);
  EXPECT_EQ(
      StandingOf(Tested(0, 50, 400, 8), std::span(results).first(whole.games() + 3)).DebugString(),
      whole.DebugString());
  results.erase(results.begin() + 2);
  const Standing gapped = StandingOf(Tested(0, 50, 400, 8), results);
  EXPECT_EQ(gapped.verdict(), Standing::VERDICT_OPEN);
  EXPECT_EQ(gapped.games(), 398);
}

}  // namespace
}  // namespace tabiya
