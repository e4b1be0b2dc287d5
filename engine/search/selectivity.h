// The margins and reductions of the speculative parts of the search. Changing one changes results,
// and so needs a new search version.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/eval/score.h"

namespace tabiya::selectivity {

inline constexpr Score kAspirationWindow = 18;
inline constexpr int kAspirationDepth = 5;

// A node whose evaluation beats beta by this much is not searched.
inline constexpr int kReverseFutilityDepth = 6;
constexpr Score ReverseFutilityMargin(int depth, bool improving) {
  return 90 * depth - (improving ? 50 : 0);
}

inline constexpr int kNullMoveDepth = 3;
constexpr int NullMoveReduction(int depth, Score surplus) {
  return 3 + depth / 4 + std::min(surplus / 200, 2);
}

// Quiet steps are skipped if the evaluation is this far below alpha, or after this many steps.
inline constexpr int kFutilityDepth = 6;
constexpr Score FutilityMargin(int depth) { return 90 + 100 * depth; }
constexpr int LateStepCount(int depth, bool improving) {
  return (4 + depth * depth) * (improving ? 2 : 1);
}

// Steps that lose more than this in an exchange are skipped.
inline constexpr int kExchangeDepth = 6;
constexpr Score ExchangeMargin(int depth, bool noisy) { return -(noisy ? 110 : 70) * depth; }

// In quiescence, a capture is skipped if its victim and this much do not reach alpha. After so many
// captures in a line only recaptures are tried, which bounds positions full of queens.
inline constexpr Score kDeltaMargin = 160;
inline constexpr int kFreeCaptures = 6;

// How much wider than a chance node's window those of its outcomes are, on the principal variation.
inline constexpr Score kChanceWindow = 200;

// log2(n) in sixteenths, interpolated between powers of two.
constexpr int Log2(unsigned n) {
  const int whole = static_cast<int>(std::bit_width(n)) - 1;
  return 16 * whole + static_cast<int>((n << 4 >> whole) - 16);
}

constexpr int LateStepReduction(int depth, int steps_tried) {
  return (760 + Log2(depth) * Log2(steps_tried) * 13 / 16) / 1024;
}

constexpr int HistoryBonus(int depth) { return std::min(120 * depth - 70, 1200); }

}  // namespace tabiya::selectivity
