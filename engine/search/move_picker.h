// Move ordering with staged generation: the TT step, good captures by MVV-LVA, the killer, quiet
// steps by history, then the captures that lose by SEE.
#pragma once

#include <array>
#include <utility>

#include "engine/rules/game.h"
#include "engine/search/history.h"
#include "engine/search/see.h"

namespace tabiya {

// Steps that did well elsewhere, which need not be legal here, and the steps to be answered.
struct StepHints {
  Step tt_step = Step::None();
  Step killer = Step::None();
  PreviousSteps previous = {kNoPieceTo, kNoPieceTo};
};

template <Game G>
class MovePicker {
 public:
  MovePicker(const G& game, const typename G::State& state, const History& history, Color actor,
             const StepHints& hints)
      : game_(game), state_(state), history_(history), hints_(hints), actor_(actor) {}

  void SkipQuiets() { skip_quiets_ = true; }
  // Drops the quiet steps that are left, but for direct checks by knights, bishops, rooks and
  // queens.
  void KeepOnlyChecks() {
    if (phase_ == Phase::kQuiet && !std::exchange(only_checks_, true)) DropAllButChecks();
  }
  // Whether the last step was a noisy one that has passed SEE already.
  bool GaveGoodCapture() const { return phase_ == Phase::kGoodNoisy; }
  void SkipBadCaptures() { skip_bad_captures_ = true; }

  // Step::None() once there are no more.
  Step Next() {
    switch (phase_) {
      case Phase::kTtStep:
        phase_ = Phase::kGenerateNoisy;
        if (IsTtStepUsable()) return hints_.tt_step;
        [[fallthrough]];
      case Phase::kGenerateNoisy:
        Generate(GenType::kNoisy);
        phase_ = Phase::kGoodNoisy;
        [[fallthrough]];
      case Phase::kGoodNoisy:
        for (Step step = TakeBest(); step != Step::None(); step = TakeBest()) {
          if (IsGoodNoisy(step)) return step;
          steps_[bad_captures_end_++] = step;
        }
        if (!skip_quiets_) Generate(GenType::kQuiet);
        phase_ = Phase::kQuiet;
        [[fallthrough]];
      case Phase::kQuiet:
        if (const Step step = skip_quiets_ ? Step::None() : TakeBest(); step != Step::None()) {
          return step;
        }
        next_ = 0;
        phase_ = Phase::kBadNoisy;
        [[fallthrough]];
      case Phase::kBadNoisy:
        if (!skip_bad_captures_ && next_ < bad_captures_end_) return steps_[next_++];
    }
    return Step::None();
  }

 private:
  enum class Phase : uint8_t { kTtStep, kGenerateNoisy, kGoodNoisy, kQuiet, kBadNoisy };

  // Ranks carry the step's index in their low bits, so that the best is found by a plain maximum.
  static constexpr int kIndexBits = 11;
  static_assert(StepList::kCapacity <= 1 << kIndexBits);

  bool IsTtStepUsable() const {
    const Step step = hints_.tt_step;
    return step != Step::None() && (!skip_quiets_ || IsNoisy(state_.board, step)) &&
           IsLegal(game_, state_, step);
  }

  // A piece that may move again can capture and retreat.
  bool IsGoodNoisy(Step step) const {
    return game_.MayMoveTwice(state_) || game_.WithArmy(state_, [&](const auto& army) {
      return SeeAtLeast(state_.board, army, step, 0);
    });
  }

  int MvvLvaRank(Step step) const {
    return game_.WithArmy(state_, [&](const auto& army) {
      const int promotion = step.kind() == Step::kPromotion ? army.PieceValue(step.piece()) : 0;
      return 8 * (army.PieceValue(state_.board.Victim(step)) + promotion) -
             TypeOf(state_.board.At(step.from()));
    });
  }

  int QuietRank(Step step) const {
    return step == hints_.killer ? 4 * History::kLimit
                                 : history_.Of(state_.board, actor_, step, hints_.previous);
  }

  void Generate(GenType gen_type) {
    next_ = steps_.size();
    game_.AddSteps(state_, gen_type, kEverySquare, steps_);
    Rank(gen_type);
  }

  void DropAllButChecks() {
    const Board& board = state_.board;
    std::array<Bitboard, kNoType + 1> check_squares{};
    if (board.HasKing(~board.side)) {
      game_.WithArmy(state_, [&](const auto& army) {
        for (PieceType type : kMinorsAndMajors)
          check_squares[type] = army.Attacks(type, board.King(~board.side), board.Occupied());
      });
    }
    steps_.RemoveIf(next_, [&](Step step) {
      return !step.IsMove() || !Has(check_squares[TypeOf(board.At(step.from()))], step.to());
    });
    Rank(GenType::kQuiet);
  }

  void Rank(GenType gen_type) {
    for (int i = next_; i < steps_.size(); ++i) {
      const int rank = gen_type == GenType::kNoisy ? MvvLvaRank(steps_[i]) : QuietRank(steps_[i]);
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
      if (step != hints_.tt_step) return step;
    }
    return Step::None();
  }

  const G& game_;
  const typename G::State& state_;
  const History& history_;
  const StepHints hints_;
  const Color actor_;
  Phase phase_ = Phase::kTtStep;
  bool skip_quiets_ = false;
  bool only_checks_ = false;
  bool skip_bad_captures_ = false;
  int next_ = 0;
  int bad_captures_end_ = 0;  // Losing captures wait at the front of steps_, in slots already used.
  StepList steps_;
  std::array<int, StepList::kCapacity> ranks_;
};

}  // namespace tabiya
