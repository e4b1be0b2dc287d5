// Principal-variation search below the root, on one thread.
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
#include "engine/search/picker.h"
#include "engine/search/repetition.h"
#include "engine/search/selectivity.h"
#include "engine/search/table.h"

namespace tabiya {

inline constexpr int kMaxPly = 128;

// What a thread keeps from one search to the next.
struct ThreadMemory {
  Evaluator evaluator{Weights::Shipped()};
  History history{Weights::Shipped()};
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

  Tree(const G& game, const std::vector<State>& states, const SearchRequest& request, Table& table,
       ThreadMemory& memory, Budget::Meter& meter)
      : game_(game),
        speculative_(request.speculative),
        quiescence_depth_(request.quiescence_depth),
        table_(table),
        memory_(memory),
        meter_(meter),
        turns_(game, states, kMaxPly) {}

  // The score for `side` of `next`, which `step` led to from the root. `depth` is what is left.
  // Like every score here, it means nothing once the meter is exhausted.
  template <bool kPv>
  Score AfterRootStep(Color side, Step step, const State& next, int depth, Score alpha,
                      Score beta) {
    frames_[0].step = step;
    return Descend<kPv>(side, next, 1, depth, alpha, beta);
  }
  std::span<const Step> LineAfterRootStep() const { return frames_[1].Line(); }

  // The score of a root at which chance acts.
  Score ChanceRoot(const State& state, int depth) {
    return Chance<true>(state, 0, depth, -kInfinite, kInfinite);
  }
  std::span<const Step> LineOfChanceRoot() const { return frames_[0].Line(); }

  Score Evaluate(const State& state, Color side) {
    const Score score = memory_.evaluator(game_, state);
    return side == kWhite ? score : -score;
  }

 private:
  static constexpr Score kNoEval = -kInfinite;

  struct Frame {
    Step step = Step::None();  // The one being searched; None for a null move.
    std::array<Step, 2> killers = {Step::None(), Step::None()};
    int line_length = 0;
    std::array<Step, kMaxPly> line;

    std::span<const Step> Line() const { return {line.data(), static_cast<size_t>(line_length)}; }
  };

  // What the stages of one node share.
  struct Node {
    const State& state;
    Color side;
    int ply;
    int depth;  // Zero or less in quiescence.
    Score alpha;
    Score beta;
    uint64_t key = 0;
    int turn = 0;
    Table::Entry entry;
    Score raw_eval = kNoEval;
    Score eval = kNoEval;  // Not set in check or in an interlude.
    bool improving = false;
    Score best = -kInfinite;
    Step best_step = Step::None();
    int steps_seen = 0;
  };

  template <bool kPv>
  Score Descend(Color side, const State& next, int ply, int depth, Score alpha, Score beta) {
    if (ScoringSide(game_, next) == side) return Search<kPv>(next, ply, depth, alpha, beta);
    return -Search<kPv>(next, ply, depth, -beta, -alpha);
  }

  template <bool kPv>
  Score Search(const State& state, int ply, int depth, Score alpha, Score beta) {
    if (kPv) frames_[ply].line_length = 0;
    if (!meter_.Spend()) return 0;
    Node node{state, ScoringSide(game_, state), ply, depth, alpha, beta};
    node.key = game_.Key(state);
    node.turn = turns_.TurnOf(state.board);
    table_.Prefetch(node.key);
    if (const std::optional<Outcome> outcome = Ending(node)) return ScoreOfOutcome(node, *outcome);
    if (ply >= kMaxPly - 1) return Evaluate(state, node.side);
    if (game_.ToAct(state) == Actor::kChance) return Chance<kPv>(state, ply, depth, alpha, beta);

    // Nothing can beat a win in this very turn.
    if (kWin - node.turn <= alpha) return kWin - node.turn;
    if (node.turn - kWin >= beta) return node.turn - kWin;

    if (Probe(node) && !kPv) return node.entry.score;
    const bool interlude = game_.StageOf(state) == Stage::kInterlude;
    if (!interlude && state.board.checkers == 0) SetEval(node);
    if (depth <= 0 && !interlude) return Quiesce<kPv>(node);

    SetImproving(node);
    if (!kPv && speculative_ && node.eval != kNoEval) {
      if (const std::optional<Score> score = PruneNode(node)) return *score;
    }
    // With no step from the table, this node was not worth a visit at the last depth.
    if (speculative_ && depth >= 4 && !interlude && node.entry.step == Step::None()) --node.depth;
    return SearchSteps<kPv>(node, interlude);
  }

  // Endings but for having no steps, which is found by running out of them.
  std::optional<Outcome> Ending(const Node& node) {
    const State& state = node.state;
    if (game_.IsHalted(state)) return game_.WithoutSteps(state);
    if (game_.StageOf(state) != Stage::kTurnStart) return std::nullopt;
    const int first_turn = std::max(node.turn - state.board.clock, last_skipped_turn_);
    if (turns_.Repeats(node.turn, node.key, first_turn, speculative_)) {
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

  // The table counts a win's turns from its own state, the search from the root.
  static Score ShiftWin(Score score, int turns) {
    if (!IsDecisive(score)) return score;
    return score > 0 ? score + turns : score - turns;
  }

  // Looks the node up, and says whether the entry decides it.
  bool Probe(Node& node) const {
    // Near the fifty-move limit the clock changes the value, so it joins the key.
    const int clock = node.state.board.clock;
    if (!speculative_) node.key = Combine(Combine(node.key, clock), node.depth);
    if (clock >= 70) node.key ^= Mix(clock);
    node.entry = table_.Find(node.key);
    node.entry.score = ShiftWin(node.entry.score, -node.turn);
    return node.entry.depth >= node.depth && node.entry.Settles(node.beta);
  }

  void Store(const Node& node, Score first_alpha) {
    Bound bound = node.best > first_alpha ? kExact : kUpper;
    if (node.best >= node.beta) bound = kLower;
    table_.Store(node.key, {node.best_step, ShiftWin(node.best, node.turn), node.raw_eval,
                            std::max(node.depth, 0), bound});
  }

  void SetEval(Node& node) {
    const bool stored = node.entry.bound != kNoBound && node.entry.eval != kNoEval;
    node.raw_eval = stored ? node.entry.eval : Evaluate(node.state, node.side);
    node.eval = FadeWithClock(game_, node.state, node.side, node.raw_eval);
  }

  // Whether the side stands better than at its last turn, which makes a cut-off likelier.
  void SetImproving(Node& node) {
    if (game_.StageOf(node.state) != Stage::kTurnStart) return;
    turn_evals_[node.turn + 2] = node.eval;
    node.improving = node.eval > turn_evals_[node.turn];
  }

  // The evaluation, or the table's score if that is known to be nearer the truth.
  Score Estimate(const Node& node) const {
    const bool better =
        speculative_ && !IsDecisive(node.entry.score) && node.entry.Settles(node.eval);
    return better ? node.entry.score : node.eval;
  }

  // Reverse futility and the null move: leaves a node that is plainly too good.
  std::optional<Score> PruneNode(const Node& node) {
    const Score estimate = Estimate(node);
    if (estimate < node.beta || IsDecisive(node.beta)) return std::nullopt;
    if (node.depth <= selectivity::kReverseFutilityDepth &&
        estimate - selectivity::ReverseFutilityMargin(node.depth, node.improving) >= node.beta) {
      return estimate;
    }
    // Only a whole turn is skipped: half of one would hand over a state that the rules never reach.
    if (node.depth < selectivity::kNullMoveDepth || frames_[node.ply - 1].step == Step::None() ||
        game_.StageOf(node.state) != Stage::kTurnStart || !game_.MaySkipTurn(node.state)) {
      return std::nullopt;
    }
    State next = node.state;
    game_.SkipTurn(next);
    frames_[node.ply].step = Step::None();
    const int reduction = selectivity::NullMoveReduction(node.depth, estimate - node.beta);
    const int outer = std::exchange(last_skipped_turn_, node.turn + 1);
    const Score score =
        Descend<false>(node.side, next, node.ply + 1, std::max(node.depth - 1 - reduction, 0),
                       node.alpha, node.beta);
    last_skipped_turn_ = outer;
    if (score < node.beta) return std::nullopt;
    return IsWin(score) ? node.beta : score;
  }

  bool ExchangeWins(const State& state, Step step, Score threshold) const {
    return game_.WithArmy(state, [&](const auto& army) {
      return tabiya::ExchangeWins(state.board, army, step, threshold);
    });
  }

  // Late-step, futility and exchange pruning: whether a step is too unpromising to search.
  bool PruneStep(const Node& node, Step step, bool noisy, bool checks, Picker<G>& picker) const {
    if (!speculative_ || node.eval == kNoEval || node.best < -kMaxEval) return false;
    if (!noisy && node.steps_seen > selectivity::LateStepCount(node.depth, node.improving)) {
      picker.SkipQuiets();
    }
    // A first move is not judged alone: a second can take with that man, or save it.
    if (checks || game_.MayMoveTwice(node.state)) return false;
    if (!noisy && node.depth <= selectivity::kFutilityDepth &&
        node.eval + selectivity::FutilityMargin(node.depth) <= node.alpha) {
      return true;
    }
    return node.depth <= selectivity::kExchangeDepth &&
           !ExchangeWins(node.state, step, selectivity::ExchangeMargin(node.depth, noisy));
  }

  template <bool kPv>
  int Reduction(const Node& node, Step step, bool noisy, bool checks) const {
    if (!speculative_ || node.depth < 3 || noisy || node.steps_seen <= (kPv ? 3 : 2)) return 0;
    int reduction = selectivity::LateStepReduction(node.depth, node.steps_seen);
    reduction +=
        static_cast<int>(!node.improving) - static_cast<int>(kPv) - static_cast<int>(checks);
    reduction -= memory_.history.Of(node.side, step) / (History::kLimit / 2);
    return std::clamp(reduction, 0, node.depth - 2);
  }

  int Extension(const Node& node, bool checks) const {
    return static_cast<int>(speculative_ && checks && node.ply < kMaxPly / 2);
  }

  // The first step gets the full window. The others must first beat alpha cheaply.
  template <bool kPv>
  Score SearchStep(const Node& node, const State& next, int depth, int reduction) {
    const int ply = node.ply + 1;
    if (!kPv || node.steps_seen > 1) {
      Score score =
          Descend<false>(node.side, next, ply, depth - reduction, node.alpha, node.alpha + 1);
      if (score > node.alpha && reduction > 0) {
        score = Descend<false>(node.side, next, ply, depth, node.alpha, node.alpha + 1);
      }
      if (!kPv || score <= node.alpha) return score;
    }
    return Descend<kPv>(node.side, next, ply, depth, node.alpha, node.beta);
  }

  // Takes in a step's score, and says whether it cuts the node off.
  template <bool kPv>
  bool Absorb(Node& node, Step step, Score score) {
    node.best = std::max(node.best, score);
    if (score <= node.alpha) return false;
    node.best_step = step;
    node.alpha = score;
    if (kPv) SetLine(node.ply, step);
    return score >= node.beta;
  }

  void SetLine(int ply, Step step) {
    Frame& frame = frames_[ply];
    const std::span<const Step> rest = frames_[ply + 1].Line();
    frame.line[0] = step;
    std::ranges::copy(rest, frame.line.begin() + 1);
    frame.line_length = static_cast<int>(rest.size()) + 1;
  }

  template <bool kPv>
  [[gnu::noinline]] Score SearchSteps(Node& node, bool interlude) {
    Frame& frame = frames_[node.ply];
    frames_[node.ply + 2].killers.fill(Step::None());
    const Step counter = memory_.history.Counter(node.side, frames_[node.ply - 1].step);
    Picker<G> picker(game_, node.state, memory_.history, node.side,
                     {node.entry.step, frame.killers, counter});
    const Score first_alpha = node.alpha;
    std::array<Step, 32> failed_quiets;
    size_t failures = 0;
    for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
      ++node.steps_seen;
      const bool noisy = IsNoisy(node.state.board, step);
      State next = node.state;
      game_.Play(next, step);
      const bool checks = next.board.checkers != 0 && next.board.side != node.state.board.side;
      if (PruneStep(node, step, noisy, checks, picker)) continue;

      frame.step = step;
      const int depth =
          node.depth - (interlude ? 0 : 1) + (interlude ? 0 : Extension(node, checks));
      const Score score =
          SearchStep<kPv>(node, next, depth, Reduction<kPv>(node, step, noisy, checks));
      if (meter_.exhausted()) return 0;
      if (Absorb<kPv>(node, step, score)) {
        if (!noisy) RewardCutOff(node, step, {failed_quiets.data(), failures});
        break;
      }
      if (!noisy && failures < failed_quiets.size()) failed_quiets[failures++] = step;
    }
    if (node.steps_seen == 0) return ScoreOfOutcome(node, game_.WithoutSteps(node.state));
    Store(node, first_alpha);
    return node.best;
  }

  void RewardCutOff(const Node& node, Step step, std::span<const Step> failed) {
    std::array<Step, 2>& killers = frames_[node.ply].killers;
    if (killers[0] != step) killers = {step, killers[0]};
    memory_.history.Counter(node.side, frames_[node.ply - 1].step) = step;
    const int bonus = selectivity::HistoryBonus(std::max(node.depth, 1));
    memory_.history.Reward(node.side, step, bonus);
    for (Step other : failed) memory_.history.Reward(node.side, other, -bonus);
  }

  // Whether quiescence can do without a step.
  bool IsIdle(const Node& node, Step step) const {
    if (!speculative_ || node.best < -kMaxEval) return false;
    const Board& board = node.state.board;
    if (!IsNoisy(board, step)) return true;  // One escape from check shows that it is not mate.
    if (-node.depth >= selectivity::kFreeCaptures && step.to() != frames_[node.ply - 1].step.to()) {
      return true;
    }
    if (node.eval == kNoEval || step.kind() == Step::kPromotion || game_.MayMoveTwice(node.state)) {
      return false;
    }
    const int gain = game_.WithArmy(
        node.state, [&](const auto& army) { return army.Worth(board.Victim(step)); });
    return node.eval + gain + selectivity::kDeltaMargin <= node.alpha;
  }

  // Captures only, until the position is quiet. An actor out of check may stand on the evaluation,
  // also between two moves, where it stands for a harmless second move.
  template <bool kPv>
  Score Quiesce(Node& node) {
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

  template <bool kPv>
  [[gnu::noinline]] void SearchCaptures(Node& node) {
    Picker<G> picker(game_, node.state, memory_.history, node.side, {node.entry.step});
    if (node.eval != kNoEval) {
      picker.SkipQuiets();
      if (speculative_) picker.SkipLosingCaptures();
    }
    for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
      if (IsIdle(node, step)) continue;
      State next = node.state;
      game_.Play(next, step);
      frames_[node.ply].step = step;
      const Score score =
          Descend<kPv>(node.side, next, node.ply + 1, node.depth - 1, node.alpha, node.beta);
      if (meter_.exhausted() || Absorb<kPv>(node, step, score)) return;
    }
  }

  template <bool kPv>
  Score AfterOutcome(const State& state, int ply, Step outcome, int depth, Score alpha,
                     Score beta) {
    State next = state;
    game_.Play(next, outcome);
    frames_[ply].step = outcome;
    return Descend<kPv>(state.board.side, next, ply + 1, depth, alpha, beta);
  }

  template <bool kPv>
  [[gnu::noinline]] Score Chance(const State& state, int ply, int depth, Score alpha, Score beta) {
    StepList steps;
    game_.AddSteps(state, Scope::kAll, kEverySquare, steps);
    ChanceBounds bounds;
    for (Step step : steps) bounds.AddOutcome(game_.Odds(step));
    if (!speculative_) {
      return SolveChance(bounds, alpha, beta, [&](int outcome, Score low, Score high) {
        return AfterOutcome<true>(state, ply, steps[outcome], depth, low, high);
      });
    }
    // A later outcome gets the same depth, or a delay would hide the opponent's reply. Only after a
    // capture in quiescence is it left to the evaluation.
    return EstimateChance(bounds, alpha, beta, kPv ? selectivity::kChanceWindow : 0,
                          [&](int outcome, Score low, Score high) {
                            const int left = outcome > 0 && depth < 0 ? -quiescence_depth_ : depth;
                            const Score score =
                                AfterOutcome<kPv>(state, ply, steps[outcome], left, low, high);
                            if (kPv && outcome == 0) SetLine(ply, steps[0]);
                            return score;
                          });
  }

  const G& game_;
  const bool speculative_;
  const int quiescence_depth_;
  Table& table_;
  ThreadMemory& memory_;
  Budget::Meter& meter_;
  TurnKeys turns_;
  int last_skipped_turn_ = -kFiftyMoveClock;  // No repetition reaches back past a null move.
  std::array<Score, kMaxPly + 3> turn_evals_{};
  std::array<Frame, kMaxPly + 2> frames_;
};

}  // namespace tabiya
