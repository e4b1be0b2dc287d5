#include "coordinator/stats/balance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tabiya {
namespace {

constexpr int64_t kMostGamesForeseen = 1'000'000;

// The bet that grows fastest against the margin's edge if the position is level with 30% draws.
// That is the verdict which users wait longest for.
double StakeFor(double margin) {
  constexpr double kVariance = 0.175;
  return (0.5 - margin) * margin / (kVariance + margin * margin);
}

}  // namespace

int64_t BalanceTest::NextLook(int64_t games) const {
  return std::min(games + std::max(least_round, games / 8), max_games);
}

ScoreEstimate BalanceTest::Estimate(const ResultCounts& counts) const {
  return EstimateScoreAnyTime(counts, StakeFor(margin));
}

Balance BalanceTest::Verdict(const ResultCounts& counts) const {
  ResultCounts blacks = counts;
  std::ranges::reverse(blacks);
  const double stake = StakeFor(margin);
  if (IsSurelyAbove(counts, 0.5 + margin, stake)) return Balance::kFavoursWhite;
  if (IsSurelyAbove(blacks, 0.5 + margin, stake)) return Balance::kFavoursBlack;
  return IsSurelyAbove(counts, 0.5 - margin, stake) && IsSurelyAbove(blacks, 0.5 - margin, stake)
             ? Balance::kBalanced
             : Balance::kUndecided;
}

Balance BalanceTest::Leaning(double white_score) const {
  if (std::abs(white_score - 0.5) <= margin) return Balance::kBalanced;
  return white_score > 0.5 ? Balance::kFavoursWhite : Balance::kFavoursBlack;
}

std::optional<int64_t> BalanceTest::GamesToSettle(const ResultCounts& counts) const {
  const int64_t played = std::accumulate(counts.begin(), counts.end(), int64_t{0});
  for (int64_t games = played; played > 0 && games <= kMostGamesForeseen; games += games / 16 + 1) {
    ResultCounts scaled{};
    for (size_t i = 0; i < counts.size(); ++i)
      scaled[i] = (counts[i] * games + played / 2) / played;
    if (Verdict(scaled) != Balance::kUndecided) return games;
  }
  return std::nullopt;
}

}  // namespace tabiya
