// The parameters of the search's pruning, reductions and extensions. Changing one changes results,
// and so needs a new search version.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/eval/score.h"

namespace tabiya::params {

inline constexpr Score kAspirationWindow = 14;
inline constexpr int kAspirationDepth = 4;

// Reverse futility pruning: a node whose evaluation beats beta by this much is not searched.
inline constexpr int kReverseFutilityDepth = 8;
constexpr Score ReverseFutilityMargin(int depth, bool improving) {
  return 75 * depth - (improving ? 60 : 0);
}

// Razoring: a node this far below alpha is left to quiescence.
inline constexpr int kRazorDepth = 3;
constexpr Score RazorMargin(int depth) { return 260 * depth; }

// Null-move pruning.
inline constexpr int kNullMoveDepth = 3;
constexpr int NullMoveReduction(int depth, Score surplus) {
  return 3 + depth / 3 + std::min(surplus / 180, 3);
}

// Futility, late move and history pruning: quiet steps are skipped if the evaluation is this far
// below alpha, after this many steps, or if their history is this bad.
inline constexpr int kFutilityDepth = 7;
constexpr Score FutilityMargin(int depth) { return 130 + 90 * depth; }
constexpr int LateMovePruningCount(int depth, bool improving) {
  return (4 + depth * depth) / (improving ? 1 : 2);
}
inline constexpr int kHistoryPruningDepth = 4;
constexpr int HistoryMargin(int depth) { return -2000 * depth; }

// SEE pruning: steps that lose more than this in an exchange are skipped.
inline constexpr int kSeePruningDepth = 8;
constexpr Score SeeMargin(int depth, bool noisy) { return -(noisy ? 100 : 55) * depth; }

// Singular extensions: the TT step is searched deeper if every other falls this far short of it,
// and deeper again if they fall further.
inline constexpr int kSingularDepth = 6;
constexpr Score SingularMargin(int depth) { return 6 * depth / 4; }
inline constexpr Score kDoubleSingularMargin = 20;

// Delta pruning: in quiescence, a capture is skipped if its victim and this much do not reach
// alpha. After so many captures in a line only recaptures are tried, which bounds positions full of
// queens.
inline constexpr Score kDeltaMargin = 200;
inline constexpr int kRecapturesOnlyDepth = 6;

// How much wider than a chance node's window those of its outcomes are, on the principal variation.
inline constexpr Score kChanceWindow = 200;

// log2(n) in sixteenths, interpolated between powers of two.
constexpr int Log2(unsigned n) {
  const int whole = static_cast<int>(std::bit_width(n)) - 1;
  return 16 * whole + static_cast<int>((n << 4 >> whole) - 16);
}

// Late move reductions (LMR) are worked out in these parts of a ply.
inline constexpr int kOnePly = 1024;
inline constexpr int kLmrMinDepth = 3;
inline constexpr int kNotImprovingReduction = 768;
inline constexpr int kCutNodeReduction = 1280;
inline constexpr int kLmrHistoryDivisor = 5;

constexpr int LateMoveReduction(int depth, int steps_tried) {
  return 800 + Log2(depth) * Log2(steps_tried) * 13 / 16;
}

// About the depth that LMR would leave a quiet step, for judging whether it is futile.
constexpr int LmrDepth(int depth, int steps_tried, int history) {
  return std::max(depth - (LateMoveReduction(depth, steps_tried) - history / 6) / kOnePly, 0);
}

// The change in depth for the re-search of a reduced step that beat the best so far by `gain`:
// deeper if by much, and shallower if barely.
constexpr int ResearchAdjustment(int depth, Score gain) {
  return gain > 50 + 2 * depth ? 1 : gain < 8 ? -1 : 0;
}

constexpr int HistoryBonus(int depth) { return std::min(170 * depth - 90, 1500); }

}  // namespace tabiya::params
