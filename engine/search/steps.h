// The loop over a node's steps: which are skipped, extended and reduced, and what is learnt.
#pragma once

#include "engine/search/tree.h"

namespace tabiya {

template <Game G>
template <bool kPv>
[[gnu::noinline]] Score Tree<G>::SearchSteps(Node& node) {
  const Board& board = node.state.board;
  int table_extension = 0;
  if (MayBeSingular(node)) {
    const Score target = node.entry.score - selectivity::SingularMargin(node.depth);
    const Score others = BestOfOthers(node, target);
    if (meter_.exhausted()) return 0;
    // Two steps that both reach beta are proof enough.
    if (!kPv && others >= std::max(target, node.beta) && !IsDecisive(others)) return others;
    table_extension = SingularExtension<kPv>(node, target, others);
  }
  const Frame& frame = frames_[node.ply];
  frames_[node.ply + 1].killer = Step::None();
  Picker<G> picker(game_, node.state, memory_.history, node.side,
                   {node.entry.step, frame.killer, frame.after});
  const Score first_alpha = node.alpha;
  std::array<Step, 32> failed;
  size_t failures = 0;
  for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
    if (step == node.excluded) continue;
    ++node.steps_seen;
    const bool noisy = IsNoisy(board, step);
    Try attempt{step, noisy, noisy ? 0 : memory_.history.Of(board, node.side, step, frame.after)};
    State next = node.state;
    game_.Play(next, step);
    table_.Prefetch(game_.Key(next));
    attempt.checks = next.board.checkers != 0 && next.board.side != board.side;
    if (MayPrune(node) && PruneStep(node, attempt, picker)) continue;

    Note(node.ply, board, step);
    int depth = node.depth - (node.interlude ? 0 : 1);
    if (step == node.entry.step) depth += table_extension;
    const Score score = SearchStep<kPv>(node, next, depth, Reduction<kPv>(node, attempt));
    if (meter_.exhausted()) return 0;
    if (Absorb<kPv>(node, step, score)) {
      if (!noisy) RewardCutOff(node, {failed.data(), failures});
      break;
    }
    if (!noisy && failures < failed.size()) failed[failures++] = step;
  }
  if (node.excluded != Step::None()) return node.steps_seen == 0 ? node.alpha : node.best;
  if (node.steps_seen == 0) return ScoreOfOutcome(node, game_.WithoutSteps(node.state));
  Store(node, first_alpha);
  LearnCorrection(node);
  return node.best;
}

// Not before some step is known to avoid a loss.
template <Game G>
bool Tree<G>::MayPrune(const Node& node) const {
  return speculative_ && !node.interlude && node.best >= -kMaxEval;
}

// Late-step, history, futility and exchange pruning: whether a step is too unpromising to search.
template <Game G>
bool Tree<G>::PruneStep(const Node& node, const Try& attempt, Picker<G>& picker) const {
  using namespace selectivity;  // NOLINT(google-build-using-namespace)
  const bool checked = node.eval == kNoEval;
  if (!checked && !attempt.noisy && node.steps_seen > LateStepCount(node.depth, node.improving))
    picker.KeepOnlyChecks();
  // A first move is not judged alone: a second can take with that man, or save it.
  if (game_.MayMoveTwice(node.state)) return false;
  if (!checked && !attempt.noisy && !attempt.checks) {
    if (node.depth <= kHistoryDepth && attempt.history < HistoryMargin(node.depth)) return true;
    const int depth = LikelyDepth(node.depth, node.steps_seen, attempt.history);
    if (depth <= kFutilityDepth && node.eval + FutilityMargin(depth) <= node.alpha) {
      picker.KeepOnlyChecks();
      return true;
    }
  }
  if (node.depth > kExchangeDepth || picker.GaveSafeCapture()) return false;
  return !game_.WithArmy(node.state, [&](const auto& army) {
    return ExchangeWins(node.state.board, army, attempt.step,
                        ExchangeMargin(node.depth, attempt.noisy || attempt.checks));
  });
}

// Whether the table's step is good enough, and well enough known, to ask if it is the only one.
template <Game G>
bool Tree<G>::MayBeSingular(const Node& node) const {
  const Table::Entry& entry = node.entry;
  return speculative_ && node.depth >= selectivity::kSingularDepth && !node.interlude &&
         node.excluded == Step::None() && entry.step != Step::None() &&
         (entry.bound & kLower) != 0 && entry.depth >= node.depth - 3 && !IsDecisive(entry.score) &&
         node.ply < 2 * root_depth_;
}

// A shallower search, without the table's step, of whether any other reaches `target`.
template <Game G>
Score Tree<G>::BestOfOthers(const Node& node, Score target) {
  Node others = node;
  others.excluded = node.entry.step;
  others.depth = (node.depth - 1) / 2;
  others.alpha = target - 1;
  others.beta = target;
  return SearchSteps<false>(others);
}

template <Game G>
template <bool kPv>
int Tree<G>::SingularExtension(const Node& node, Score target, Score others) const {
  if (others < target) return !kPv && others < target - selectivity::kDoubleSingularMargin ? 2 : 1;
  // With a rival about as good, it matters less to be sure of this step.
  return node.entry.score >= node.beta || node.expects_cut ? -1 : 0;
}

template <Game G>
template <bool kPv>
int Tree<G>::Reduction(const Node& node, const Try& attempt) const {
  using namespace selectivity;  // NOLINT(google-build-using-namespace)
  if (!speculative_ || node.depth < kReductionDepth || node.steps_seen <= (kPv ? 2 : 1)) return 0;
  int reduction =
      LateStepReduction(node.depth, node.steps_seen) - attempt.history / kHistoryPerPart;
  reduction += (node.improving ? 0 : kNotImproving) + (node.expects_cut ? kExpectingCut : 0);
  reduction -= kMove * (int{attempt.noisy} + int{attempt.checks} + int{node.entry.was_pv});
  return std::clamp(reduction / kMove, 0, node.depth - 2);
}

// The first step gets the full window. The others must first beat alpha cheaply.
template <Game G>
template <bool kPv>
Score Tree<G>::SearchStep(const Node& node, const State& next, int depth, int reduction) {
  const int ply = node.ply + 1;
  const auto probe = [&](int left, bool refuted) {
    return Descend<false>(node.side, next, ply, left, node.alpha, node.alpha + 1, refuted);
  };
  if (!kPv || node.steps_seen > 1) {
    Score score = probe(depth - reduction, reduction > 0 || !node.expects_cut);
    if (score > node.alpha && reduction > 0) {
      const int reduced = depth - reduction;
      if (node.ply < 2 * root_depth_)
        depth += selectivity::DepthForSurprise(depth, score - node.best);
      if (depth > reduced) score = probe(depth, !node.expects_cut);
    }
    if (!kPv || score <= node.alpha) return score;
  }
  return Descend<kPv>(node.side, next, ply, depth, node.alpha, node.beta, false);
}

template <Game G>
void Tree<G>::RewardCutOff(const Node& node, std::span<const Step> failed) {
  const Board& board = node.state.board;
  Frame& frame = frames_[node.ply];
  const int bonus = selectivity::HistoryBonus(std::max(node.depth, 1));
  frame.killer = node.best_step;
  memory_.history.Reward(board, node.side, node.best_step, frame.after, bonus);
  for (Step step : failed) memory_.history.Reward(board, node.side, step, frame.after, -bonus);
}

// Only where the score is a bound on the side that shows an error, and no capture explains it.
template <Game G>
void Tree<G>::LearnCorrection(const Node& node) {
  if (!speculative_ || node.eval == kNoEval || IsDecisive(node.best)) return;
  const bool found = node.best_step != Step::None();
  if (node.best > node.eval ? !found : node.best >= node.beta) return;
  if (found && IsNoisy(node.state.board, node.best_step)) return;
  memory_.correction.Learn(node.state.board, node.best - node.eval, node.depth);
}

}  // namespace tabiya
