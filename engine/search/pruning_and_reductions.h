// The search's pruning, reductions and extensions: the depths at which each applies, and the
// margins that can be tuned. Changing one changes results, and so needs a new search version.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/eval/score.h"

namespace tabiya::params {

inline constexpr int kAspirationDepth = 4;

// Reverse futility pruning: a node whose evaluation beats beta by this much is not searched.
inline constexpr int kReverseFutilityDepth = 8;

// Razoring: a node this far below alpha is left to quiescence.
inline constexpr int kRazorDepth = 3;

// Null-move pruning.
inline constexpr int kNullMoveDepth = 3;

// Futility, late move and history pruning: quiet steps are skipped if the evaluation is this far
// below alpha, after this many steps, or if their history is this bad.
inline constexpr int kFutilityDepth = 7;
inline constexpr int kHistoryPruningDepth = 4;

// SEE pruning: steps that lose more than this in an exchange are skipped.
inline constexpr int kSeePruningDepth = 8;

// A cutoff by this much over beta counts in the history as one of a ply deeper, and a node this far
// below its evaluation as a surprise.
inline constexpr Score kClearMargin = 80;

// Singular extensions: the TT step is searched deeper if every other falls this far short of it,
// and deeper again if they fall further.
inline constexpr int kSingularDepth = 6;

// Delta pruning: in quiescence, a capture is skipped if its victim and this much do not reach
// alpha. After so many captures in a line only recaptures are tried, which bounds positions full of
// queens.
inline constexpr int kRecapturesOnlyDepth = 6;

// The null-window searches that a chance node may make before it opens the window.
inline constexpr int kChanceProbes = 8;

// log2(n) in sixteenths, interpolated between powers of two.
constexpr int Log2(unsigned n) {
  const int whole = static_cast<int>(std::bit_width(n)) - 1;
  return 16 * whole + static_cast<int>((n << 4 >> whole) - 16);
}

// Late move reductions (LMR) are worked out in these parts of a ply.
inline constexpr int kOnePly = 1024;
inline constexpr int kLmrMinDepth = 3;
inline constexpr int kLmrHistoryDivisor = 5;

}  // namespace tabiya::params

namespace tabiya {

// Each is an option of the engine, under its own name; parameters.h has their ranges. These values
// are chess's, and shipped.parameters has those in which another variant differs.
struct SearchParameters {
  int aspiration_window = 14;
  int reverse_futility_slope = 75;
  int reverse_futility_improving = 60;
  int razor_slope = 260;
  int null_move_surplus = 180;
  int futility_base = 130;
  int futility_slope = 90;
  int late_move_base = 4;
  int history_pruning_slope = 2000;
  int see_noisy_slope = 100;
  int see_quiet_slope = 55;
  int singular_quarters = 6;
  int double_singular_margin = 20;
  int delta_margin = 200;
  int lmr_base = 800;
  int lmr_sixteenths = 13;
  int lmr_not_improving = 768;
  int lmr_cut_node = 1280;
  int research_deeper = 50;
  int history_bonus_slope = 170;
  int history_bonus_most = 1500;
  int history_eval_slope = 6;
  int hindsight_margin = 80;
  int lmr_cutoffs = 900;
  int lmr_noisy_tt = 1000;
  int threat_bonus = 1200;
  int check_bonus = 0;
  int strike_bonus = 4000;
  int first_move_quarters = 4;
  int interlude_base = 6;
  int interlude_slope = 4;
  int quiescence_captures = 2;
  int forcing_plies = 1;
  int forcing_margin = 50;

  Score ReverseFutilityMargin(int depth, bool improving) const {
    return reverse_futility_slope * depth - (improving ? reverse_futility_improving : 0);
  }

  Score RazorMargin(int depth) const { return razor_slope * depth; }

  int NullMoveReduction(int depth, Score surplus) const {
    return 3 + depth / 3 + std::min(surplus / null_move_surplus, 3);
  }

  Score FutilityMargin(int depth) const { return futility_base + futility_slope * depth; }

  // `first_move`: of a turn's two.
  int LateMovePruningCount(int depth, bool improving, bool first_move) const {
    const int count = (late_move_base + depth * depth) / (improving ? 1 : 2);
    return first_move ? count * first_move_quarters / 4 : count;
  }

  int InterludePruningCount(int depth) const {
    return interlude_base + interlude_slope * std::max(depth, 0);
  }

  int HistoryMargin(int depth) const { return -history_pruning_slope * depth; }

  Score SeeMargin(int depth, bool noisy) const {
    return -(noisy ? see_noisy_slope : see_quiet_slope) * depth;
  }

  Score SingularMargin(int depth) const { return singular_quarters * depth / 4; }

  int LateMoveReduction(int depth, int steps_tried) const {
    return lmr_base + params::Log2(depth) * params::Log2(steps_tried) * lmr_sixteenths / 16;
  }

  // About the depth that LMR would leave a quiet step, for judging whether it is futile.
  int LmrDepth(int depth, int steps_tried, int history) const {
    return std::max(depth - (LateMoveReduction(depth, steps_tried) - history / 6) / params::kOnePly,
                    0);
  }

  // The change in depth for the re-search of a reduced step that beat the best so far by `gain`:
  // deeper if by much, and shallower if barely.
  int ResearchAdjustment(int depth, Score gain) const {
    return gain > research_deeper + 2 * depth ? 1 : gain < 8 ? -1 : 0;
  }

  int HistoryBonus(int depth) const {
    return std::min(history_bonus_slope * depth - 90, history_bonus_most);
  }

  // For a quiet step that changed the evaluation by `gain`. The usual step loses a tempo's worth.
  int EvalHistoryBonus(Score gain) const {
    return std::clamp(history_eval_slope * (gain + 25), -600, 600);
  }

  // The change in depth for a step that LMR reduced, once its `gain` in evaluation is seen.
  int HindsightAdjustment(int depth, int reduction, Score gain) const {
    if (reduction >= 3 && gain > 0) return 1;
    return reduction >= 1 && depth >= 2 && gain < -hindsight_margin ? -1 : 0;
  }
};

}  // namespace tabiya
