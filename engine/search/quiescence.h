// Past the nominal depth: captures only, until the position is quiet.
#pragma once

#include "engine/search/tree.h"

namespace tabiya {

// An actor out of check may stand on the evaluation, also between two moves, where it stands for a
// harmless second move.
template <Game G>
template <bool kPv>
Score Tree<G>::Quiesce(Node& node) {
  if (-node.depth >= quiescence_depth_) {
    return FadeWithClock(game_, node.state, node.side, Evaluate(node.state, node.side));
  }
  const Score first_alpha = node.alpha;
  if (node.eval != kNoEval) {
    node.best = Estimate(node);
    node.alpha = std::max(node.alpha, node.best);
  }
  if (node.best < node.beta) {
    SearchCaptures<kPv>(node);
    if (meter_.exhausted()) return 0;
    if (node.best == -kInfinite) return ScoreOfOutcome(node, game_.WithoutSteps(node.state));
  }
  Store(node, first_alpha);
  return node.best;
}

template <Game G>
template <bool kPv>
[[gnu::noinline]] void Tree<G>::SearchCaptures(Node& node) {
  Picker<G> picker(game_, node.state, memory_.history, node.side,
                   {.from_table = node.entry.step, .after = frames_[node.ply].after});
  if (node.eval != kNoEval) {
    picker.SkipQuiets();
    if (speculative_) picker.SkipLosingCaptures();
  }
  for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
    if (IsIdle(node, step)) continue;
    State next = node.state;
    game_.Play(next, step);
    table_.Prefetch(game_.Key(next));
    Note(node.ply, node.state.board, step);
    const Score score =
        Descend<kPv>(node.side, next, node.ply + 1, node.depth - 1, node.alpha, node.beta, false);
    if (meter_.exhausted() || Absorb<kPv>(node, step, score)) return;
  }
}

// Whether quiescence can do without a step.
template <Game G>
bool Tree<G>::IsIdle(const Node& node, Step step) const {
  if (!speculative_ || node.best < -kMaxEval) return false;
  const Board& board = node.state.board;
  if (!IsNoisy(board, step)) return true;  // One escape from check shows that it is not mate.
  if (-node.depth >= selectivity::kFreeCaptures && step.to() != frames_[node.ply - 1].step.to()) {
    return true;
  }
  if (node.eval == kNoEval || step.kind() == Step::kPromotion || game_.MayMoveTwice(node.state)) {
    return false;
  }
  const int gain =
      game_.WithArmy(node.state, [&](const auto& army) { return army.Worth(board.Victim(step)); });
  return node.eval + gain + selectivity::kDeltaMargin <= node.alpha;
}

}  // namespace tabiya
