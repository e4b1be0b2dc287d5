// Matches are simulated with a known lead. Each opening favours White by its own amount, so the two
// games of a pair are not independent.
#include "features/games/plan/standing.h"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.h"
#include "stats/score_interval.h"

namespace tabiya {
namespace {

using Standing = v1::MatchSummary;

std::vector<GameEnd> Simulated(double elo, double draws, int games, Random& random) {
  const auto uniform = [&] { return static_cast<double>(random.Below(1 << 30)) / (1 << 30); };
  const double score = ScoreOfElo(elo);
  const double room = std::min(score, 1 - score) - draws / 2;
  std::vector<GameEnd> results;
  double bias = 0;
  for (int game = 0; game < games; ++game) {
    bias = game % 2 == 0 ? room * uniform() : -bias;
    const double roll = uniform() - (score + bias - draws / 2);
    const int points = roll < 0 ? 10 : roll < draws ? 5 : 0;
    results.push_back({game, game % 2 == 0 ? points : 10 - points, false, 0, game});
  }
  return results;
}

v1::Match SprtMatch(double elo0, double elo1, int games, int round_pairs) {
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
  constexpr int kGames = 3000;
  Random random(2);
  for (const auto& [elo, wrong] :
       {std::pair(0, Standing::VERDICT_PASSED), {30, Standing::VERDICT_FAILED}}) {
    int errors = 0;
    int open = 0;
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const Standing standing =
          StandingOf(SprtMatch(0, 30, kGames, 8), Simulated(elo, 0.4, kGames, random));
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

// Each of the starts suits one player, by up to 150 Elo, and a third of the pairs repeat an earlier
// one from their start.
std::vector<GameEnd> FromFewStarts(double elo, int starts, int games, Random& random) {
  std::vector<double> leads(starts);
  for (double& lead : leads)
    lead = ScoreOfElo(elo) + (static_cast<double>(random.Below(401)) - 200) / 1000;
  std::vector<GameEnd> results;
  for (int game = 0; game < games; game += 2) {
    const int start = game / 2 % starts;
    const bool repeats = game >= 2 * starts && random.Below(3) == 0;
    const std::vector<GameEnd> pair =
        repeats ? std::vector{results[game - 2 * starts], results[game + 1 - 2 * starts]}
                : Simulated(EloOf(leads[start]), 0.3, 2, random);
    for (int i = 0; i < 2; ++i)
      results.push_back(
          {game + i, pair[i].white_points, false, start, repeats ? pair[i].digest : game + i});
  }
  return results;
}

TEST(MatchStatistics, TheTestKeepsItsRatesWithClusteredAndRepeatedPairs) {
  constexpr int kTrials = 1000;
  constexpr int kGames = 3000;
  Random random(4);
  for (const int starts : {12, 100}) {
    for (const auto& [elo, wrong] :
         {std::pair(0, Standing::VERDICT_PASSED), {40, Standing::VERDICT_FAILED}}) {
      int errors = 0;
      int errors_if_independent = 0;
      int decided = 0;
      int covered = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        std::vector<GameEnd> results = FromFewStarts(elo, starts, kGames, random);
        const Standing standing = StandingOf(SprtMatch(0, 40, kGames, 32), results);
        errors += standing.verdict() == wrong ? 1 : 0;
        decided += standing.verdict() != Standing::VERDICT_OPEN ? 1 : 0;
        covered += CoversScore(standing, elo) ? 1 : 0;
        for (GameEnd& game : results)
          game = {game.ordinal, game.white_points, false, 0, game.ordinal};
        errors_if_independent +=
            StandingOf(SprtMatch(0, 40, kGames, 32), results).verdict() == wrong ? 1 : 0;
      }
      std::printf("%d starts, %d Elo: of %d tests %d are decided, %d wrongly; %d if independent\n",
                  starts, elo, kTrials, decided, errors, errors_if_independent);
      EXPECT_LE(errors, 0.05 * kTrials) << starts;
      EXPECT_GE(covered, 0.95 * kTrials) << starts;
      if (starts == 12) EXPECT_GT(errors_if_independent, 0.12 * kTrials);
      if (starts == 100) EXPECT_GT(decided, kTrials / 2);
    }
  }
}

TEST(MatchStanding, OnePairAgainAndAgainDecidesNothingAndEndsTheTest) {
  std::vector<GameEnd> results(400);
  for (int game = 0; game < 400; ++game)
    results[game] = {game, game % 2 == 0 ? 10 : 0, false, 0, game % 2};
  const Standing standing = StandingOf(SprtMatch(0, 50, 400, 8), results);
  EXPECT_EQ(standing.verdict(), Standing::VERDICT_OPEN);
  EXPECT_TRUE(standing.exhausted());
  EXPECT_EQ(standing.games(), 80);
  EXPECT_DOUBLE_EQ(standing.effective_games(), 2);
  EXPECT_LT(StandingOf({}, results).interval_low(), 0.5);
}

TEST(MatchStanding, NoVerdictIsGivenPastAGapAndNoneCountsLaterGames) {
  Random random(3);
  std::vector<GameEnd> results = Simulated(300, 0.1, 400, random);
  const Standing whole = StandingOf(SprtMatch(0, 50, 400, 8), results);
  EXPECT_EQ(whole.verdict(), Standing::VERDICT_PASSED);
  EXPECT_EQ(whole.games() % 16, 0);
  EXPECT_EQ(StandingOf(SprtMatch(0, 50, 400, 8), std::span(results).first(whole.games() + 3))
                .DebugString(),
            whole.DebugString());
  results.erase(results.begin() + 2);
  const Standing gapped = StandingOf(SprtMatch(0, 50, 400, 8), results);
  EXPECT_EQ(gapped.verdict(), Standing::VERDICT_OPEN);
  EXPECT_EQ(gapped.games(), 398);
}

}  // namespace
}  // namespace tabiya
