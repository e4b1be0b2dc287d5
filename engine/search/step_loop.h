// The move loop: pruning, singular extensions and late move reductions (LMR).
#pragma once

#include "engine/search/tree.h"

namespace tabiya {

template <Game G>
template <bool kPv>
[[gnu::noinline]] Score Tree<G>::SearchSteps(Node& node) {
  const Board& board = node.state.board;
  int tt_extension = 0;
  if (MayBeSingular(node)) {
    const Score singular_beta = node.tt_entry.score - params_.SingularMargin(node.depth);
    const Score others = SingularSearch(node, singular_beta);
    if (counter_.exhausted()) return 0;
    // Multi-cut: two steps that both reach beta are proof enough.
    if (!kPv && others >= std::max(singular_beta, node.beta) && !IsDecisive(others)) return others;
    tt_extension = SingularExtension<kPv>(node, singular_beta, others);
  }
  const Threats threats = node.interlude ? Threats() : ThreatsOf(game_, node.state);
  StackEntry& ss = stack_[node.ply];
  ss.context.actor = node.side;
  ss.context.attacked = threats.attacked;
  ss.board = &board;
  ss.eval = node.eval;
  stack_[node.ply + 1].killer = Step::None();
  MovePicker<G> picker(game_, node.state, thread_.history, params_,
                       {node.tt_entry.step, ss.killer, ss.context, &threats});
  const Score original_alpha = node.alpha;
  std::array<Step, 48> tried;
  size_t tried_count = 0;
  const bool held = habit_ != nullptr && IsHeldToHabit(node);
  for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
    if (step == node.excluded || (held && !habit_(board, step))) continue;
    ++node.step_count;
    if (node.interlude && MayPrune(node) &&
        node.step_count > params_.InterludePruningCount(node.depth))
      break;
    const bool noisy = IsNoisy(board, step);
    StepInfo info{step, noisy, noisy ? 0 : thread_.history.Of(board, ss.context, step)};
    State next = node.state;
    game_.Play(next, step);
    tt_.Prefetch(game_.Key(next));
    info.checks = next.board.checkers != 0 && next.board.side != board.side;
    info.flight = IsKingsFlight(threats, board, step);
    if (!node.interlude && MayPrune(node) && PruneStep(node, info, picker)) continue;

    RecordStep(node.ply, board, step);
    ss.quiet = !noisy;
    ss.step_count = node.step_count;
    int depth = node.depth - (node.interlude ? 0 : 1);
    if (step == node.tt_entry.step) depth += tt_extension;
    const Score score = SearchStep<kPv>(node, next, depth, LmrReduction<kPv>(node, info));
    if (counter_.exhausted()) return 0;
    if (UpdateBest<kPv>(node, step, score)) {
      ++ss.cutoffs;
      RewardCutoff(node, {tried.data(), tried_count});
      break;
    }
    if (tried_count < tried.size()) tried[tried_count++] = step;
  }
  if (node.excluded != Step::None()) return node.step_count == 0 ? node.alpha : node.best;
  if (node.step_count == 0) return ScoreOfOutcome(node, game_.WithoutSteps(node.state));
  if (node.best_step == Step::None()) RewardParentStep(node);
  StoreTt(node, original_alpha);
  UpdateCorrectionHistory(node);
  return node.best;
}

template <Game G>
[[gnu::noinline]] bool Tree<G>::IsHeldToHabit(const Node& node) const {
  const Board& board = node.state.board;
  if (node.side != held_side_ || board.side != held_side_ || !board.HasHand(held_side_))
    return false;
  StepList steps;
  game_.AddSteps(node.state, GenType::kAll, kEverySquare, steps);
  return std::ranges::any_of(steps, [&](Step step) { return habit_(board, step); });
}

// Not before some step is known to avoid a loss.
template <Game G>
bool Tree<G>::MayPrune(const Node& node) const {
  return speculative_ && node.best >= -kMaxEval;
}

// Late move, history, futility and SEE pruning: whether a step is too unpromising to search.
template <Game G>
bool Tree<G>::PruneStep(const Node& node, const StepInfo& info, MovePicker<G>& picker) const {
  using namespace params;  // NOLINT(google-build-using-namespace)
  const bool checked = node.eval == kNoEval;
  const bool first_move = !game_.TacticsOf(node.state).single_moves;
  if (!checked && !info.noisy &&
      node.step_count > params_.LateMovePruningCount(node.depth, node.improving, first_move))
    picker.KeepOnlyChecks();
  // A quiet first move is not judged alone: it may prepare a capture by the second.
  if ((first_move && !info.noisy) || info.flight) return false;
  if (!checked && !info.noisy && !info.checks) {
    if (node.depth <= kHistoryPruningDepth && info.history < params_.HistoryMargin(node.depth))
      return true;
    const int depth = params_.LmrDepth(node.depth, node.step_count, info.history);
    if (depth <= kFutilityDepth && node.eval + params_.FutilityMargin(depth) <= node.alpha) {
      picker.KeepOnlyChecks();
      return true;
    }
  }
  if (node.depth > kSeePruningDepth || picker.GaveGoodCapture()) return false;
  return !MayWinAtLeast(game_, node.state, info.step,
                        params_.SeeMargin(node.depth, info.noisy || info.checks));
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
    return !kPv && others < singular_beta - params_.double_singular_margin ? 2 : 1;
  // Negative extension: with a rival about as good, it matters less to be sure of this step.
  return node.tt_entry.score >= node.beta || node.cut_node ? -1 : 0;
}

template <Game G>
template <bool kPv>
int Tree<G>::LmrReduction(const Node& node, const StepInfo& info) const {
  using namespace params;  // NOLINT(google-build-using-namespace)
  if (!speculative_ || node.depth < kLmrMinDepth || node.step_count <= (kPv ? 2 : 1)) return 0;
  int reduction =
      params_.LateMoveReduction(node.depth, node.step_count) - info.history / kLmrHistoryDivisor;
  reduction +=
      (node.improving ? 0 : params_.lmr_not_improving) + (node.cut_node ? params_.lmr_cut_node : 0);
  reduction -= kOnePly * (int{info.noisy} + int{info.checks} + int{node.tt_entry.was_pv});
  if (stack_[node.ply + 1].cutoffs > 2) reduction += params_.lmr_cutoffs;
  const Step tt_step = node.tt_entry.step;
  if (!info.noisy && tt_step != Step::None() && IsNoisy(node.state.board, tt_step))
    reduction += params_.lmr_noisy_tt;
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
    stack_[node.ply].reduction = reduction;
    Score score = null_window(depth - reduction, reduction > 0 || !node.cut_node);
    stack_[node.ply].reduction = 0;
    if (score > node.alpha && reduction > 0) {
      const int reduced = depth - reduction;
      if (node.ply < 2 * root_depth_) depth += params_.ResearchAdjustment(depth, score - node.best);
      if (depth > reduced) score = null_window(depth, !node.cut_node);
    }
    if (!kPv || score <= node.alpha) return score;
  }
  return SearchChild<kPv>(node.side, next, ply, depth, node.alpha, node.beta, false);
}

}  // namespace tabiya
