// Quiescence search: past the nominal depth, captures only, until the position is quiet.
#pragma once

#include "engine/search/tree.h"

namespace tabiya {

// An actor out of check may stand pat, also between two moves, where that stands for a
// harmless second move.
template <Game G>
template <bool kPv>
Score Tree<G>::Quiesce(Node& node) {
  if (-node.depth >= quiescence_depth_) {
    return DampByFiftyMoveClock(game_, node.state, node.side, Evaluate(node.state, node.side));
  }
  const Score original_alpha = node.alpha;
  if (node.eval != kNoEval) {
    node.best = TtAdjustedEval(node);
    node.alpha = std::max(node.alpha, node.best);
  }
  if (node.best < node.beta) {
    SearchCaptures<kPv>(node);
    if (counter_.exhausted()) return 0;
    if (node.best == -kInfinite) return ScoreOfOutcome(node, game_.WithoutSteps(node.state));
  }
  StoreTt(node, original_alpha);
  return node.best;
}

template <Game G>
template <bool kPv>
[[gnu::noinline]] void Tree<G>::SearchCaptures(Node& node) {
  MovePicker<G> picker(game_, node.state, thread_.history, node.side,
                       {.tt_step = node.tt_entry.step, .previous = stack_[node.ply].previous});
  if (node.eval != kNoEval) {
    picker.SkipQuiets();
    if (speculative_) picker.SkipBadCaptures();
  }
  for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
    if (PruneInQuiescence(node, step)) continue;
    State next = node.state;
    game_.Play(next, step);
    tt_.Prefetch(game_.Key(next));
    RecordStep(node.ply, node.state.board, step);
    const Score score = SearchChild<kPv>(node.side, next, node.ply + 1, node.depth - 1, node.alpha,
                                         node.beta, false);
    if (counter_.exhausted() || UpdateBest<kPv>(node, step, score)) return;
  }
}

// Whether to skip a step: a quiet evasion, a late capture that is no recapture, or by delta
// pruning.
template <Game G>
bool Tree<G>::PruneInQuiescence(const Node& node, Step step) const {
  if (!speculative_ || node.best < -kMaxEval) return false;
  const Board& board = node.state.board;
  if (!IsNoisy(board, step)) return true;  // One escape from check shows that it is not mate.
  if (-node.depth >= params::kRecapturesOnlyDepth && step.to() != stack_[node.ply - 1].step.to()) {
    return true;
  }
  if (node.eval == kNoEval || step.kind() == Step::kPromotion || game_.MayMoveTwice(node.state)) {
    return false;
  }
  const int gain = game_.WithArmy(
      node.state, [&](const auto& army) { return army.PieceValue(board.Victim(step)); });
  return node.eval + gain + params::kDeltaMargin <= node.alpha;
}

}  // namespace tabiya
