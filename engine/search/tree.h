// Principal-variation search below the root, on one thread. This file has what happens at a node
// before its steps; step_loop.h, quiescence.h and history_updates.h have the rest.
//
// A score belongs to the state's actor, so it changes sign only when the actor changes. Depth is
// counted in moves; the steps of an interlude are free, and are always searched to the turn's end.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/eval/evaluator.h"
#include "engine/search/budget.h"
#include "engine/search/chance.h"
#include "engine/search/correction_history.h"
#include "engine/search/move_picker.h"
#include "engine/search/pruning_and_reductions.h"
#include "engine/search/repetition.h"
#include "engine/search/transposition_table.h"

namespace tabiya {

inline constexpr int kMaxPly = 128;

// What a thread keeps from one search to the next.
struct ThreadData {
  explicit ThreadData(const Net* net) : evaluator(Weights::Shipped(), net) {}

  Evaluator evaluator;
  History history{Weights::Shipped()};
  CorrectionHistory correction;
  SearchParameters params;
};

// The side that a state's score belongs to.
template <Game G>
Color ScoringSide(const G& game, const typename G::State& state) {
  const Actor actor = game.ToAct(state);
  return actor == Actor::kChance ? state.board.side : static_cast<Color>(actor);
}

template <Game G>
class Tree {
 public:
  using State = typename G::State;

  Tree(const G& game, const std::vector<State>& states, const SearchRequest& request,
       TranspositionTable& tt, ThreadData& thread_data, Budget::NodeCounter& counter)
      : game_(game),
        speculative_(request.speculative),
        quiescence_depth_(request.quiescence_depth),
        habit_(request.habit),
        held_side_(states.back().board.side),
        tt_(tt),
        thread_(thread_data),
        params_(thread_data.params),
        counter_(counter),
        key_history_(game, states, kMaxPly) {
    turn_evals_.fill(kNoEval);
    const State& root = states.back();
    if (root.board.checkers == 0) turn_evals_[2] = Evaluate(root, root.board.side);
  }

  // The score for the actor of `root` of `next`, which `step` led to. `depth` is what is left.
  // Like every score here, it means nothing once the node counter is exhausted.
  template <bool kPv>
  Score AfterRootStep(const State& root, Step step, const State& next, int depth, Score alpha,
                      Score beta) {
    root_depth_ = depth + 1;
    RecordStep(0, root.board, step);
    return SearchChild<kPv>(ScoringSide(game_, root), next, 1, depth, alpha, beta, !kPv);
  }
  std::span<const Step> PvAfterRootStep() const { return stack_[1].Pv(); }

  // The score of a root at which chance acts.
  Score ChanceRoot(const State& state, int depth) {
    root_depth_ = depth;
    return Chance<true>({state, state.board.side, 0, depth, -kInfinite, kInfinite, false});
  }
  std::span<const Step> PvOfChanceRoot() const { return stack_[0].Pv(); }

  Score Evaluate(const State& state, Color side) {
    return thread_.evaluator(game_, state) * SignOf(side);
  }

 private:
  static constexpr Score kNoEval = -kInfinite;

  struct StackEntry {
    Step step = Step::None();  // The one being searched; None for a null move.
    Step killer = Step::None();
    StepContext context;
    // Whether `step` is a quiet one of the move loop. Only then do the next three mean anything.
    bool quiet = false;
    const Board* board = nullptr;
    Score eval = kNoEval;
    int step_count = 0;
    int reduction = 0;  // Of `step`, by LMR.
    int cutoffs = 0;    // At this ply, below the same grandparent.
    int pv_length = 0;
    std::array<Step, kMaxPly> pv;

    std::span<const Step> Pv() const { return {pv.data(), static_cast<size_t>(pv_length)}; }
  };

  // What the stages of one node share.
  struct Node {
    // As an aggregate it would be cleared whole first, which is slow.
    Node(const State& at, Color actor, int from_root, int left, Score low, Score high, bool cut)
        : state(at),
          side(actor),
          ply(from_root),
          depth(left),
          alpha(low),
          beta(high),
          cut_node(cut) {}

    const State& state;
    Color side;
    int ply;
    int depth;  // Zero or less in quiescence.
    Score alpha;
    Score beta;
    bool cut_node;
    uint64_t key = 0;
    int turn = 0;
    TranspositionTable::Entry tt_entry;
    Score raw_eval = kNoEval;
    Score eval = kNoEval;  // Not set in check or in an interlude.
    bool interlude = false;
    bool improving = false;
    Step excluded = Step::None();
    Score best = -kInfinite;
    Step best_step = Step::None();
    int step_count = 0;
  };

  // What pruning and LMR need to know of a step.
  struct StepInfo {
    Step step;
    bool noisy;
    int history;
    bool checks = false;
    bool flight = false;  // Of a king that could be taken.
  };

  // Records the step that is about to be searched from `ply`.
  void RecordStep(int ply, const Board& board, Step step) {
    stack_[ply].step = step;
    stack_[ply].quiet = false;
    const PreviousSteps& previous = stack_[ply].context.previous;
    const PieceTo piece_to = step == Step::None() ? kNoPieceTo : PieceToOf(board, step);
    stack_[ply + 1].context.previous =
        step.kind() > Step::kEntry ? previous : PreviousSteps{piece_to, previous[0]};
  }

  // `refuted`: the step that led to `next` is expected to fail low for `side`.
  template <bool kPv>
  Score SearchChild(Color side, const State& next, int ply, int depth, Score alpha, Score beta,
                    bool refuted) {
    if (ScoringSide(game_, next) == side)
      return Search<kPv>(next, ply, depth, alpha, beta, !kPv && !refuted);
    return -Search<kPv>(next, ply, depth, -beta, -alpha, !kPv && refuted);
  }

  template <bool kPv>
  Score Search(const State& state, int ply, int depth, Score alpha, Score beta, bool cut_node) {
    if (kPv) stack_[ply].pv_length = 0;
    if (!counter_.Spend()) return 0;
    Node node{state, ScoringSide(game_, state), ply, depth, alpha, beta, cut_node};
    node.key = game_.Key(state);
    node.turn = key_history_.TurnOf(state.board);
    tt_.Prefetch(node.key);
    if (const std::optional<Outcome> outcome = Ending(node)) return ScoreOfOutcome(node, *outcome);
    if (ply >= kMaxPly - 1) return Evaluate(state, node.side);
    if (game_.ToAct(state) == Actor::kChance) return Chance<kPv>(node);

    // Mate distance pruning: nothing can beat a win in this very turn.
    if (kWin - node.turn <= alpha) return kWin - node.turn;
    if (node.turn - kWin >= beta) return node.turn - kWin;

    if (ProbeTt(node) && !kPv) return node.tt_entry.score;
    node.tt_entry.was_pv = node.tt_entry.was_pv || kPv;
    node.interlude = game_.StageOf(state) == Stage::kInterlude;
    if (!node.interlude && state.board.checkers == 0) SetEval(node);
    if (depth <= 0 && !node.interlude) return Quiesce<kPv>(node);

    stack_[ply + 2].cutoffs = 0;
    if (speculative_) LookBack(node);
    SetImproving(node);
    if (!kPv && speculative_ && node.eval != kNoEval) {
      if (const std::optional<Score> score = PruneNode(node)) return *score;
    }
    // Internal iterative reduction: with no TT step, this node was not worth a visit at the last
    // depth.
    if (speculative_ && depth >= 4 && !node.interlude && node.tt_entry.step == Step::None() &&
        (kPv || cut_node))
      --node.depth;
    return SearchSteps<kPv>(node);
  }

  // Endings but for having no steps, which is found by running out of them.
  std::optional<Outcome> Ending(const Node& node) {
    const State& state = node.state;
    if (game_.IsKnownTerminal(state)) return game_.WithoutSteps(state);
    if (game_.StageOf(state) != Stage::kTurnStart) return std::nullopt;
    const int first_turn = std::max(node.turn - state.board.clock, last_null_move_turn_);
    if (key_history_.Repeats(node.turn, node.key, first_turn, speculative_)) {
      return game_.Drawn(state, Reason::kRepetition);
    }
    if (state.board.clock < kFiftyMoveClock && !game_.IsDead(state)) return std::nullopt;
    return EndingByRule(state);
  }

  [[gnu::noinline]] Outcome EndingByRule(const State& state) const {
    if (!HasSteps(game_, state)) return game_.WithoutSteps(state);
    return game_.Drawn(state, game_.IsDead(state) ? Reason::kDeadPosition : Reason::kFiftyMoves);
  }

  static Score ScoreOfOutcome(const Node& node, Outcome outcome) {
    return ScoreOfPoints(outcome.PointsOf(node.side), node.turn);
  }

  // The TT counts a win's turns from its own state, the search from the root.
  static Score ShiftMateScore(Score score, int turns) {
    if (!IsDecisive(score)) return score;
    return score > 0 ? score + turns : score - turns;
  }

  // Looks the node up, and says whether the entry gives a TT cutoff.
  bool ProbeTt(Node& node) const {
    // Near the fifty-move limit the clock changes the value, so it joins the key.
    const int clock = node.state.board.clock;
    if (!speculative_) node.key = Combine(Combine(node.key, clock), node.depth);
    if (clock >= 70) node.key ^= Mix(clock);
    node.tt_entry = tt_.Probe(node.key);
    node.tt_entry.score = ShiftMateScore(node.tt_entry.score, -node.turn);
    return node.tt_entry.depth >= node.depth && node.tt_entry.IsCutoff(node.beta);
  }

  void StoreTt(const Node& node, Score original_alpha) {
    Bound bound = node.best > original_alpha ? kExact : kUpper;
    if (node.best >= node.beta) bound = kLower;
    tt_.Store(node.key, {node.best_step, ShiftMateScore(node.best, node.turn), node.raw_eval,
                         std::max(node.depth, 0), bound, node.tt_entry.was_pv});
  }

  void SetEval(Node& node) {
    const bool stored = node.tt_entry.bound != kNoBound && node.tt_entry.eval != kNoEval;
    node.raw_eval = stored ? node.tt_entry.eval : Evaluate(node.state, node.side);
    node.eval = DampByFiftyMoveClock(game_, node.state, node.side, node.raw_eval) +
                thread_.correction.Of(node.state.board, stack_[node.ply].context.previous);
  }

  // What a quiet step did to the evaluation tells its history, and whether it was reduced rightly.
  void LookBack(Node& node) {
    const StackEntry& parent = stack_[node.ply - 1];
    if (!parent.quiet || parent.eval == kNoEval || node.eval == kNoEval) return;
    const bool same_side = parent.context.actor == node.side;
    const Score gain = (same_side ? node.eval : -node.eval) - parent.eval;
    thread_.history.UpdateMain(parent.context, parent.step, params_.EvalHistoryBonus(gain));
    if (!same_side) node.depth += params_.HindsightAdjustment(node.depth, parent.reduction, gain);
  }

  // Whether the side stands better than at its last turn, which makes a cutoff likelier.
  void SetImproving(Node& node) {
    if (game_.StageOf(node.state) != Stage::kTurnStart) return;
    const Score last = turn_evals_[node.turn];
    turn_evals_[node.turn + 2] = node.eval != kNoEval ? node.eval : last;
    node.improving = node.eval > last;
  }

  // The evaluation, or the TT score if that is known to be nearer the truth.
  Score TtAdjustedEval(const Node& node) const {
    const bool better =
        speculative_ && !IsDecisive(node.tt_entry.score) && node.tt_entry.IsCutoff(node.eval);
    return better ? node.tt_entry.score : node.eval;
  }

  // Razoring, reverse futility pruning and null-move pruning: leaves a node that is plainly too bad
  // or too good.
  std::optional<Score> PruneNode(const Node& node) {
    if (IsDecisive(node.beta)) return std::nullopt;
    const Score estimate = TtAdjustedEval(node);
    const Tactics tactics = game_.TacticsOf(node.state);
    if (node.depth <= params::kRazorDepth && tactics.single_moves &&
        estimate + params_.RazorMargin(node.depth) <= node.alpha) {
      Node shallow = node;
      shallow.depth = 0;
      if (const Score score = Quiesce<false>(shallow); score <= node.alpha) return score;
    }
    if (estimate < node.beta) return std::nullopt;
    if (node.depth <= params::kReverseFutilityDepth &&
        estimate - params_.ReverseFutilityMargin(node.depth, node.improving) >= node.beta) {
      return (estimate + node.beta) / 2;
    }
    // Only a whole turn is skipped: half of one would hand over a state that the rules never reach.
    if (node.depth < params::kNullMoveDepth || stack_[node.ply - 1].step == Step::None() ||
        game_.StageOf(node.state) != Stage::kTurnStart || !tactics.passing_is_worse) {
      return std::nullopt;
    }
    State next = node.state;
    game_.PlayNullMove(next);
    RecordStep(node.ply, node.state.board, Step::None());
    const int reduction = params_.NullMoveReduction(node.depth, estimate - node.beta);
    const int outer = std::exchange(last_null_move_turn_, node.turn + 1);
    const Score score =
        SearchChild<false>(node.side, next, node.ply + 1, std::max(node.depth - 1 - reduction, 0),
                           node.alpha, node.beta, false);
    last_null_move_turn_ = outer;
    if (score < node.beta) return std::nullopt;
    return IsWin(score) ? node.beta : score;
  }

  // Takes in a step's score, and says whether it is a beta cutoff.
  template <bool kPv>
  bool UpdateBest(Node& node, Step step, Score score) {
    node.best = std::max(node.best, score);
    if (score <= node.alpha) return false;
    node.best_step = step;
    node.alpha = score;
    if (kPv) UpdatePv(node.ply, step);
    return score >= node.beta;
  }

  void UpdatePv(int ply, Step step) {
    StackEntry& ss = stack_[ply];
    const std::span<const Step> rest = stack_[ply + 1].Pv();
    ss.pv[0] = step;
    std::ranges::copy(rest, ss.pv.begin() + 1);
    ss.pv_length = static_cast<int>(rest.size()) + 1;
  }

  template <bool kPv>
  Score AfterOutcome(const Node& node, Step outcome, int depth, Score alpha, Score beta) {
    State next = node.state;
    game_.Play(next, outcome);
    RecordStep(node.ply, node.state.board, outcome);
    return SearchChild<kPv>(node.side, next, node.ply + 1, depth, alpha, beta, !node.cut_node);
  }

  template <bool kPv>
  [[gnu::noinline]] Score Chance(const Node& node) {
    StepList steps;
    game_.AddSteps(node.state, GenType::kAll, kEverySquare, steps);
    ChanceBounds bounds;
    for (Step step : steps) bounds.AddOutcome(game_.Odds(step));
    if (!speculative_) {
      return SolveChance(bounds, node.alpha, node.beta, [&](int outcome, Score low, Score high) {
        return AfterOutcome<true>(node, steps[outcome], node.depth, low, high);
      });
    }
    // A later outcome gets the same depth, or a delay would hide the opponent's reply. Only after a
    // capture in quiescence is it left to the evaluation.
    return EstimateChance(
        bounds, node.alpha, node.beta, params::kChanceProbes,
        [&](int outcome, Score low, Score high) {
          const int left = outcome > 0 && node.depth < 0 ? -quiescence_depth_ : node.depth;
          if (!kPv && high - low == 1)
            return AfterOutcome<false>(node, steps[outcome], left, low, high);
          const Score score = AfterOutcome<true>(node, steps[outcome], left, low, high);
          if (kPv && outcome == 0) UpdatePv(node.ply, steps[0]);
          return score;
        });
  }

  // In step_loop.h.
  template <bool kPv>
  Score SearchSteps(Node& node);
  bool IsHeldToHabit(const Node& node) const;
  bool MayPrune(const Node& node) const;
  bool PruneStep(const Node& node, const StepInfo& info, MovePicker<G>& picker) const;
  bool MayBeSingular(const Node& node) const;
  Score SingularSearch(const Node& node, Score target);
  template <bool kPv>
  int SingularExtension(const Node& node, Score target, Score others) const;
  template <bool kPv>
  int LmrReduction(const Node& node, const StepInfo& info) const;
  template <bool kPv>
  Score SearchStep(const Node& node, const State& next, int depth, int reduction);

  // In history_updates.h.
  void RewardCutoff(const Node& node, std::span<const Step> tried);
  void RewardParentStep(const Node& node);
  void UpdateCorrectionHistory(const Node& node);

  // In quiescence.h.
  template <bool kPv>
  Score Quiesce(Node& node);
  template <bool kPv>
  void SearchCaptures(Node& node);
  template <bool kPv>
  void SearchForcingSteps(Node& node);
  template <bool kPv>
  bool TryInQuiescence(Node& node, Step step);
  bool PruneInQuiescence(const Node& node, Step step) const;

  const G& game_;
  const bool speculative_;
  const int quiescence_depth_;
  bool (*const habit_)(const Board&, Step);
  const Color held_side_;
  TranspositionTable& tt_;
  ThreadData& thread_;
  const SearchParameters params_;
  Budget::NodeCounter& counter_;
  KeyHistory key_history_;
  int root_depth_ = 0;
  int last_null_move_turn_ = -kFiftyMoveClock;  // No repetition reaches back past a null move.
  std::array<Score, kMaxPly + 3> turn_evals_;   // By turn, from two before the root's.
  std::array<StackEntry, kMaxPly + 2> stack_;
};

}  // namespace tabiya
