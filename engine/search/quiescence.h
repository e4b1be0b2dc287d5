// Quiescence search: past the nominal depth, only captures and the game's forcing steps, until the
// position is quiet.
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
    if (speculative_ && node.best < node.beta && -node.depth < params_.forcing_plies &&
        node.eval != kNoEval && node.eval + params_.forcing_margin > node.alpha)
      SearchForcingSteps<kPv>(node);
    if (counter_.exhausted()) return 0;
    if (node.best == -kInfinite) return ScoreOfOutcome(node, game_.WithoutSteps(node.state));
  }
  StoreTt(node, original_alpha);
  return node.best;
}

template <Game G>
template <bool kPv>
[[gnu::noinline]] void Tree<G>::SearchCaptures(Node& node) {
  MovePicker<G> picker(
      game_, node.state, thread_.history, params_,
      {.tt_step = node.tt_entry.step, .context = {node.side, stack_[node.ply].context.previous}});
  if (node.eval != kNoEval) {
    picker.SkipQuiets();
    if (speculative_) picker.SkipBadCaptures();
  }
  for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
    if (!PruneInQuiescence(node, step) && TryInQuiescence<kPv>(node, step)) return;
  }
}

// The game's own forcing step, and the quiet moves of a piece that can then take a better one.
template <Game G>
template <bool kPv>
void Tree<G>::SearchForcingSteps(Node& node) {
  const Board& board = node.state.board;
  const Tactics tactics = game_.TacticsOf(node.state);
  if (tactics.forcing != Step::None() && IsLegal(game_, node.state, tactics.forcing) &&
      TryInQuiescence<kPv>(node, tactics.forcing))
    return;
  if (!tactics.strikes) return;
  const SquaresByType squares = StrikeSquaresOf(board);
  StepList steps;
  game_.AddSteps(node.state, GenType::kQuiet, ~board.Men(kKing) & ~board.Men(kQueen), steps);
  for (Step step : steps) {
    if (step.kind() == Step::kMove && MovesTo(squares, board, step) &&
        TryInQuiescence<kPv>(node, step))
      return;
  }
}

// Says whether the node is done.
template <Game G>
template <bool kPv>
bool Tree<G>::TryInQuiescence(Node& node, Step step) {
  ++node.step_count;
  State next = node.state;
  game_.Play(next, step);
  tt_.Prefetch(game_.Key(next));
  RecordStep(node.ply, node.state.board, step);
  const Score score =
      SearchChild<kPv>(node.side, next, node.ply + 1, node.depth - 1, node.alpha, node.beta, false);
  return counter_.exhausted() || UpdateBest<kPv>(node, step, score);
}

// Whether to skip a step: a quiet evasion, a late capture that is no recapture, or by delta
// pruning.
template <Game G>
bool Tree<G>::PruneInQuiescence(const Node& node, Step step) const {
  if (!speculative_ || node.best < -kMaxEval) return false;
  const Board& board = node.state.board;
  if (!IsNoisy(board, step)) return true;  // One escape from check shows that it is not mate.
  const bool promotes = step.kind() == Step::kPromotion;
  const bool late = -node.depth >= params::kRecapturesOnlyDepth ||
                    (node.step_count >= params_.quiescence_captures && !promotes);
  if (late && step.to() != stack_[node.ply - 1].step.to()) return true;
  if (node.eval == kNoEval || promotes || game_.TacticsOf(node.state).strikes) return false;
  const Score needed = node.alpha - node.eval - params_.delta_margin;
  if (needed < 0) return false;
  const int gain = game_.WithArmy(
      node.state, [&](const auto& army) { return army.PieceValue(board.Victim(step)); });
  return gain <= needed || !MayWinAtLeast(game_, node.state, step, 1);
}

}  // namespace tabiya
