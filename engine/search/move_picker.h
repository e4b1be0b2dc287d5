// Move ordering with staged generation: the TT step, good captures by victim and capture history,
// the killer, quiet steps by history and threats, then the captures that lose by SEE.
#pragma once

#include <array>
#include <utility>

#include "engine/rules/game.h"
#include "engine/search/history.h"
#include "engine/search/pruning_and_reductions.h"
#include "engine/search/see.h"
#include "engine/search/threats.h"

namespace tabiya {

// Steps that did well elsewhere, which need not be legal here, and the steps to be answered.
struct StepHints {
  Step tt_step = Step::None();
  Step killer = Step::None();
  StepContext context;
  const Threats* threats = nullptr;  // Without them, quiet steps are ordered by history alone.
};

template <Game G>
class MovePicker {
 public:
  MovePicker(const G& game, const typename G::State& state, const History& history,
             const SearchParameters& params, const StepHints& hints)
      : game_(game), state_(state), history_(history), params_(params), hints_(hints) {}

  void SkipQuiets() { skip_quiets_ = true; }
  // Drops the quiet steps that are left, but for direct checks and the flights of a king that could
  // be taken. Needs the threats.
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
  static constexpr int kKillerRank = 8 * History::kLimit;

  bool IsTtStepUsable() const {
    const Step step = hints_.tt_step;
    return step != Step::None() && (!skip_quiets_ || IsNoisy(state_.board, step)) &&
           IsLegal(game_, state_, step);
  }

  bool IsGoodNoisy(Step step) const {
    return MayWinAtLeast(game_, state_, step, -history_.OfNoisy(state_.board, step) / 64);
  }

  int NoisyRank(Step step) const {
    return game_.WithArmy(state_, [&](const auto& army) {
      const int promotion = step.kind() == Step::kPromotion ? army.PieceValue(step.piece()) : 0;
      return 8 * (army.PieceValue(state_.board.Victim(step)) + promotion) -
             TypeOf(state_.board.At(step.from())) + history_.OfNoisy(state_.board, step) / 8;
    });
  }

  // Rewards a move for taking a piece out of danger, by what is at stake, and the reverse.
  int SafetyRank(Step move) const {
    constexpr std::array<int, kTypeCount> kStakes = {2, 4, 4, 6, 9, 20};
    const PieceType type = TypeOf(state_.board.At(move.from()));
    const Bitboard losing = hints_.threats->losing[type];
    const bool stays = !game_.TacticsOf(state_).strikes;
    return params_.threat_bonus * kStakes[type] *
           (int{Has(losing, move.from())} - int{stays && Has(losing, move.to())});
  }

  void RankQuiets() {
    const Board& board = state_.board;
    SquaresByType checks{};
    if (params_.check_bonus != 0) checks = CheckSquaresOf(game_, state_);
    const bool strikes = game_.TacticsOf(state_).strikes;
    const SquaresByType strike_squares = strikes ? StrikeSquaresOf(board) : SquaresByType{};
    Rank([&](Step step) {
      if (step == hints_.killer) return kKillerRank;
      int rank = history_.Of(board, hints_.context, step);
      if (hints_.threats == nullptr || !step.IsMove()) return rank;
      if (MovesTo(checks, board, step) && !Has(hints_.threats->attacked, step.to()))
        rank += params_.check_bonus;
      if (strikes && MovesTo(strike_squares, board, step)) rank += params_.strike_bonus;
      return rank + SafetyRank(step);
    });
  }

  void Generate(GenType gen_type) {
    next_ = steps_.size();
    game_.AddSteps(state_, gen_type, kEverySquare, steps_);
    if (gen_type == GenType::kQuiet) return RankQuiets();
    Rank([&](Step step) { return NoisyRank(step); });
  }

  void DropAllButChecks() {
    const Board& board = state_.board;
    const SquaresByType checks = CheckSquaresOf(game_, state_);
    steps_.RemoveIf(next_, [&](Step step) {
      return !MovesTo(checks, board, step) && !IsKingsFlight(*hints_.threats, board, step);
    });
    RankQuiets();
  }

  template <typename Function>
  void Rank(Function rank_of) {
    for (int i = next_; i < steps_.size(); ++i)
      ranks_[i] = rank_of(steps_[i]) * (1 << kIndexBits) + i;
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
  const SearchParameters& params_;
  const StepHints hints_;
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
