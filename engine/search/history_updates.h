// What a node that has been searched teaches the history and correction tables.
#pragma once

#include "engine/search/tree.h"

namespace tabiya {

// `tried` are the steps that were searched before the one that cut off. A quiet one is not blamed
// for being worse than a capture.
template <Game G>
void Tree<G>::RewardCutoff(const Node& node, std::span<const Step> tried) {
  const Board& board = node.state.board;
  StackEntry& ss = stack_[node.ply];
  const int bonus = params_.HistoryBonus(std::max(node.depth, 1) +
                                         int{node.best > node.beta + params::kClearMargin});
  const bool quiet = !IsNoisy(board, node.best_step);
  const auto update = [&](Step step, int change) {
    if (IsNoisy(board, step)) {
      thread_.history.UpdateNoisy(board, step, change);
    } else if (quiet) {
      thread_.history.Update(board, ss.context, step, change);
    }
  };
  if (quiet) ss.killer = node.best_step;
  update(node.best_step, bonus);
  for (Step step : tried) update(step, -bonus);
}

// A node that fails low speaks for the opponent's quiet step before it, the more for each way in
// which that is a surprise.
template <Game G>
void Tree<G>::RewardParentStep(const Node& node) {
  const StackEntry& parent = stack_[node.ply - 1];
  if (!parent.quiet || parent.context.actor == node.side || node.depth <= 0) return;
  const int surprises = int{node.cut_node} + int{parent.step_count > 6} +
                        int{node.eval != kNoEval && node.best < node.eval - params::kClearMargin};
  thread_.history.Update(*parent.board, parent.context, parent.step,
                         params_.HistoryBonus(node.depth) * surprises / 2);
}

// Only where the score is a bound on the side that shows an error, and no capture explains it.
template <Game G>
void Tree<G>::UpdateCorrectionHistory(const Node& node) {
  if (!speculative_ || node.eval == kNoEval || IsDecisive(node.best)) return;
  const bool found = node.best_step != Step::None();
  if (node.best > node.eval ? !found : node.best >= node.beta) return;
  if (found && IsNoisy(node.state.board, node.best_step)) return;
  thread_.correction.Update(node.state.board, stack_[node.ply].context.previous,
                            node.best - node.eval, node.depth);
}

}  // namespace tabiya
