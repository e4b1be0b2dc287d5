// The sequential test of whether a position is fair.
#pragma once

#include <optional>

#include "coordinator/stats/score_interval.h"

namespace tabiya {

enum class Balance : uint8_t { kUndecided, kBalanced, kFavoursWhite, kFavoursBlack };

struct BalanceTest {
  double margin = 0;
  int64_t least_round = 0;
  int64_t max_games = 0;

  // How many games there are at the look after the one at `games`. Rounds grow by an eighth, and do
  // not depend on `max_games` until they reach it.
  int64_t NextLook(int64_t games) const;

  // It holds at every look at once.
  ScoreEstimate Estimate(const ResultCounts& counts) const;
  // Whether that interval lies within the margin of a half, wholly outside it, or neither.
  Balance Verdict(const ResultCounts& counts) const;
  // The verdict that `white_score` would get if it were certain.
  Balance Leaning(double white_score) const;

  // The games in all that a verdict takes for half of the true scores that could give these
  // results. Nothing if that is beyond a million.
  std::optional<int64_t> GamesToSettle(const ResultCounts& counts) const;
};

}  // namespace tabiya
