// The move loop: pruning, singular extensions, late move reductions (LMR) and history updates.
#pragma once

#include "engine/search/tree.h"

namespace tabiya {

template <Game G>
template <bool kPv>
[[gnu::noinline]] Score Tree<G>::SearchSteps(Node& node) {
  const Board& board = node.state.board;
  int tt_extension = 0;
  if (MayBeSingular(node)) {
    const Score singular_beta = node.tt_entry.score - params::SingularMargin(node.depth);
    const Score others = SingularSearch(node, singular_beta);
    if (counter_.exhausted()) return 0;
    // Multi-cut: two steps that both reach beta are proof enough.
    if (!kPv && others >= std::max(singular_beta, node.beta) && !IsDecisive(others)) return others;
    tt_extension = SingularExtension<kPv>(node, singular_beta, others);
  }
  const StackEntry& ss = stack_[node.ply];
  stack_[node.ply + 1].killer = Step::None();
  MovePicker<G> picker(game_, node.state, thread_.history, node.side,
                       {node.tt_entry.step, ss.killer, ss.previous});
  const Score original_alpha = node.alpha;
  std::array<Step, 32> quiets_tried;
  size_t quiet_count = 0;
  for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
    if (step == node.excluded) continue;
    ++node.step_count;
    const bool noisy = IsNoisy(board, step);
    StepInfo info{step, noisy, noisy ? 0 : thread_.history.Of(board, node.side, step, ss.previous)};
    State next = node.state;
    game_.Play(next, step);
    tt_.Prefetch(game_.Key(next));
    info.checks = next.board.checkers != 0 && next.board.side != board.side;
    if (MayPrune(node) && PruneStep(node, info, picker)) continue;

    RecordStep(node.ply, board, step);
    int depth = node.depth - (node.interlude ? 0 : 1);
    if (step == node.tt_entry.step) depth += tt_extension;
    const Score score = SearchStep<kPv>(node, next, depth, LmrReduction<kPv>(node, info));
    if (counter_.exhausted()) return 0;
    if (UpdateBest<kPv>(node, step, score)) {
      if (!noisy) UpdateQuietHistories(node, {quiets_tried.data(), quiet_count});
      break;
    }
    if (!noisy && quiet_count < quiets_tried.size()) quiets_tried[quiet_count++] = step;
  }
  if (node.excluded != Step::None()) return node.step_count == 0 ? node.alpha : node.best;
  if (node.step_count == 0) return ScoreOfOutcome(node, game_.WithoutSteps(node.state));
  StoreTt(node, original_alpha);
  UpdateCorrectionHistory(node);
  return node.best;
}

// Not before some step is known to avoid a loss.
template <Game G>
bool Tree<G>::MayPrune(const Node& node) const {
  return speculative_ && !node.interlude && node.best >= -kMaxEval;
}

// Late move, history, futility and SEE pruning: whether a step is too unpromising to search.
template <Game G>
bool Tree<G>::PruneStep(const Node& node, const StepInfo& info, MovePicker<G>& picker) const {
  using namespace params;  // NOLINT(google-build-using-namespace)
  const bool checked = node.eval == kNoEval;
  if (!checked && !info.noisy && node.step_count > LateMovePruningCount(node.depth, node.improving))
    picker.KeepOnlyChecks();
  // A first move is not judged alone: a second can take with that piece, or save it.
  if (game_.MayMoveTwice(node.state)) return false;
  if (!checked && !info.noisy && !info.checks) {
    if (node.depth <= kHistoryPruningDepth && info.history < HistoryMargin(node.depth)) return true;
    const int depth = LmrDepth(node.depth, node.step_count, info.history);
    if (depth <= kFutilityDepth && node.eval + FutilityMargin(depth) <= node.alpha) {
      picker.KeepOnlyChecks();
      return true;
    }
  }
  if (node.depth > kSeePruningDepth || picker.GaveGoodCapture()) return false;
  return !game_.WithArmy(node.state, [&](const auto& army) {
    return SeeAtLeast(node.state.board, army, info.step,
                      SeeMargin(node.depth, info.noisy || info.checks));
  });
}

// Whether the TT step is good enough, and well enough known, to ask if it is the only one.
template <Game G>
bool Tree<G>::MayBeSingular(const Node& node) const {
  const TranspositionTable::Entry& tt_entry = node.tt_entry;
  return speculative_ && node.depth >= params::kSingularDepth && !node.interlude &&
         node.excluded == Step::None() && tt_entry.step != Step::None() &&
         (tt_entry.bound & kLower) != 0 && tt_entry.depth >= node.depth - 3 &&
         !IsDecisive(tt_entry.score) && node.ply < 2 * root_depth_;
}

// The singular search: a shallower one, without the TT step, of whether any other reaches
// `singular_beta`.
template <Game G>
Score Tree<G>::SingularSearch(const Node& node, Score singular_beta) {
  Node others = node;
  others.excluded = node.tt_entry.step;
  others.depth = (node.depth - 1) / 2;
  others.alpha = singular_beta - 1;
  others.beta = singular_beta;
  return SearchSteps<false>(others);
}

template <Game G>
template <bool kPv>
int Tree<G>::SingularExtension(const Node& node, Score singular_beta, Score others) const {
  if (others < singular_beta)
    return !kPv && others < singular_beta - params::kDoubleSingularMargin ? 2 : 1;
  // Negative extension: with a rival about as good, it matters less to be sure of this step.
  return node.tt_entry.score >= node.beta || node.cut_node ? -1 : 0;
}

template <Game G>
template <bool kPv>
int Tree<G>::LmrReduction(const Node& node, const StepInfo& info) const {
  using namespace params;  // NOLINT(google-build-using-namespace)
  if (!speculative_ || node.depth < kLmrMinDepth || node.step_count <= (kPv ? 2 : 1)) return 0;
  int reduction =
      LateMoveReduction(node.depth, node.step_count) - info.history / kLmrHistoryDivisor;
  reduction +=
      (node.improving ? 0 : kNotImprovingReduction) + (node.cut_node ? kCutNodeReduction : 0);
  reduction -= kOnePly * (int{info.noisy} + int{info.checks} + int{node.tt_entry.was_pv});
  return std::clamp(reduction / kOnePly, 0, node.depth - 2);
}

// Principal variation search: the first step gets the full window. The others must first beat alpha
// in a null window, at a depth reduced by LMR.
template <Game G>
template <bool kPv>
Score Tree<G>::SearchStep(const Node& node, const State& next, int depth, int reduction) {
  const int ply = node.ply + 1;
  const auto null_window = [&](int left, bool refuted) {
    return SearchChild<false>(node.side, next, ply, left, node.alpha, node.alpha + 1, refuted);
  };
  if (!kPv || node.step_count > 1) {
    Score score = null_window(depth - reduction, reduction > 0 || !node.cut_node);
    if (score > node.alpha && reduction > 0) {
      const int reduced = depth - reduction;
      if (node.ply < 2 * root_depth_) depth += params::ResearchAdjustment(depth, score - node.best);
      if (depth > reduced) score = null_window(depth, !node.cut_node);
    }
    if (!kPv || score <= node.alpha) return score;
  }
  return SearchChild<kPv>(node.side, next, ply, depth, node.alpha, node.beta, false);
}

template <Game G>
void Tree<G>::UpdateQuietHistories(const Node& node, std::span<const Step> quiets_tried) {
  const Board& board = node.state.board;
  StackEntry& ss = stack_[node.ply];
  const int bonus = params::HistoryBonus(std::max(node.depth, 1));
  ss.killer = node.best_step;
  thread_.history.Update(board, node.side, node.best_step, ss.previous, bonus);
  for (Step step : quiets_tried)
    thread_.history.Update(board, node.side, step, ss.previous, -bonus);
}

// Only where the score is a bound on the side that shows an error, and no capture explains it.
template <Game G>
void Tree<G>::UpdateCorrectionHistory(const Node& node) {
  if (!speculative_ || node.eval == kNoEval || IsDecisive(node.best)) return;
  const bool found = node.best_step != Step::None();
  if (node.best > node.eval ? !found : node.best >= node.beta) return;
  if (found && IsNoisy(node.state.board, node.best_step)) return;
  thread_.correction.Update(node.state.board, node.best - node.eval, node.depth);
}

}  // namespace tabiya
