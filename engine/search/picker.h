// Hands out a state's steps, likeliest cut-off first, generating each stage only when it is
// reached.
#pragma once

#include <array>
#include <utility>

#include "engine/rules/game.h"
#include "engine/search/exchange.h"
#include "engine/search/history.h"

namespace tabiya {

// Steps that did well elsewhere, which need not be legal here, and the arrivals to be answered.
struct StepHints {
  Step from_table = Step::None();
  Step killer = Step::None();
  Arrivals after = {kNoArrival, kNoArrival};
};

template <Game G>
class Picker {
 public:
  Picker(const G& game, const typename G::State& state, const History& history, Color actor,
         const StepHints& hints)
      : game_(game), state_(state), history_(history), hints_(hints), actor_(actor) {}

  void SkipQuiets() { skip_quiets_ = true; }
  // Drops the quiet steps that are left, but for an officer's direct checks.
  void KeepOnlyChecks() {
    if (phase_ == Phase::kQuiet && !std::exchange(only_checks_, true)) DropAllButChecks();
  }
  // Whether the last step was one that the exchange on its target does not lose.
  bool GaveSafeCapture() const { return phase_ == Phase::kWinningNoisy; }
  void SkipLosingCaptures() { skip_losing_ = true; }

  // Step::None() once there are no more.
  Step Next() {
    switch (phase_) {
      case Phase::kTable:
        phase_ = Phase::kFindNoisy;
        if (IsTableStepUsable()) return hints_.from_table;
        [[fallthrough]];
      case Phase::kFindNoisy:
        Generate(Scope::kNoisy);
        phase_ = Phase::kWinningNoisy;
        [[fallthrough]];
      case Phase::kWinningNoisy:
        for (Step step = TakeBest(); step != Step::None(); step = TakeBest()) {
          if (IsSafe(step)) return step;
          steps_[losing_end_++] = step;
        }
        if (!skip_quiets_) Generate(Scope::kQuiet);
        phase_ = Phase::kQuiet;
        [[fallthrough]];
      case Phase::kQuiet:
        if (const Step step = skip_quiets_ ? Step::None() : TakeBest(); step != Step::None()) {
          return step;
        }
        next_ = 0;
        phase_ = Phase::kLosingNoisy;
        [[fallthrough]];
      case Phase::kLosingNoisy:
        if (!skip_losing_ && next_ < losing_end_) return steps_[next_++];
    }
    return Step::None();
  }

 private:
  enum class Phase : uint8_t { kTable, kFindNoisy, kWinningNoisy, kQuiet, kLosingNoisy };

  // Ranks carry the step's index in their low bits, so that the best is found by a plain maximum.
  static constexpr int kIndexBits = 11;
  static_assert(StepList::kCapacity <= 1 << kIndexBits);

  bool IsTableStepUsable() const {
    const Step step = hints_.from_table;
    return step != Step::None() && (!skip_quiets_ || IsNoisy(state_.board, step)) &&
           IsLegal(game_, state_, step);
  }

  // A man that may move again can capture and retreat.
  bool IsSafe(Step step) const {
    return game_.MayMoveTwice(state_) || game_.WithArmy(state_, [&](const auto& army) {
      return ExchangeWins(state_.board, army, step, 0);
    });
  }

  int NoisyRank(Step step) const {
    return game_.WithArmy(state_, [&](const auto& army) {
      const int promotion = step.kind() == Step::kPromotion ? army.Worth(step.piece()) : 0;
      return 8 * (army.Worth(state_.board.Victim(step)) + promotion) -
             TypeOf(state_.board.At(step.from()));
    });
  }

  int QuietRank(Step step) const {
    return step == hints_.killer ? 4 * History::kLimit
                                 : history_.Of(state_.board, actor_, step, hints_.after);
  }

  void Generate(Scope scope) {
    next_ = steps_.size();
    game_.AddSteps(state_, scope, kEverySquare, steps_);
    Rank(scope);
  }

  void DropAllButChecks() {
    const Board& board = state_.board;
    std::array<Bitboard, kNoType + 1> posts{};
    if (board.HasKing(~board.side)) {
      game_.WithArmy(state_, [&](const auto& army) {
        for (PieceType type : kOfficers)
          posts[type] = army.Attacks(type, board.King(~board.side), board.Occupied());
      });
    }
    steps_.RemoveIf(next_, [&](Step step) {
      return !step.IsMove() || !Has(posts[TypeOf(board.At(step.from()))], step.to());
    });
    Rank(Scope::kQuiet);
  }

  void Rank(Scope scope) {
    for (int i = next_; i < steps_.size(); ++i) {
      const int rank = scope == Scope::kNoisy ? NoisyRank(steps_[i]) : QuietRank(steps_[i]);
      ranks_[i] = rank * (1 << kIndexBits) + i;
    }
  }

  Step TakeBest() {
    while (next_ < steps_.size()) {
      int best = ranks_[next_];
      for (int i = next_ + 1; i < steps_.size(); ++i) best = std::max(best, ranks_[i]);
      const int index = best & ((1 << kIndexBits) - 1);
      const Step step = steps_[index];
      steps_[index] = steps_[next_];
      ranks_[index] = ranks_[next_] - next_ + index;
      ++next_;
      if (step != hints_.from_table) return step;
    }
    return Step::None();
  }

  const G& game_;
  const typename G::State& state_;
  const History& history_;
  const StepHints hints_;
  const Color actor_;
  Phase phase_ = Phase::kTable;
  bool skip_quiets_ = false;
  bool only_checks_ = false;
  bool skip_losing_ = false;
  int next_ = 0;
  int losing_end_ = 0;  // Losing captures wait at the front of steps_, in slots already used.
  StepList steps_;
  std::array<int, StepList::kCapacity> ranks_;
};

}  // namespace tabiya
