// Hands out a state's steps, likeliest cut-off first, generating each stage only when it is
// reached.
#pragma once

#include <array>

#include "engine/rules/game.h"
#include "engine/search/exchange.h"
#include "engine/search/history.h"

namespace tabiya {

// Steps that did well elsewhere. They need not be legal here.
struct StepHints {
  Step from_table = Step::None();
  std::array<Step, 2> killers = {Step::None(), Step::None()};
  Step counter = Step::None();
};

template <Game G>
class Picker {
 public:
  Picker(const G& game, const typename G::State& state, const History& history, Color actor,
         const StepHints& hints)
      : game_(game), state_(state), history_(history), hints_(hints), actor_(actor) {}

  void SkipQuiets() { skip_quiets_ = true; }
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
    int rank = history_.Of(actor_, step);
    rank = step == hints_.counter ? History::kLimit + 1 : rank;
    rank = step == hints_.killers[1] ? History::kLimit + 2 : rank;
    return step == hints_.killers[0] ? History::kLimit + 3 : rank;
  }

  void Generate(Scope scope) {
    next_ = steps_.size();
    game_.AddSteps(state_, scope, kEverySquare, steps_);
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
  bool skip_losing_ = false;
  int next_ = 0;
  int losing_end_ = 0;  // Losing captures wait at the front of steps_, in slots already used.
  StepList steps_;
  std::array<int, StepList::kCapacity> ranks_;
};

}  // namespace tabiya
