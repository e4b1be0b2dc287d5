// Delay Chess: a move is an order that may be delivered up to three turns late. There is no check.
#pragma once

#include "engine/rules/delay_orders.h"

namespace tabiya {

class Delay : public OrthodoxRules {
 public:
  using State = DelayState;

  static Variant Describe();
  static absl::StatusOr<Delay> Create(const Options& options);
  absl::StatusOr<State> Read(Fen& fen, Warnings& warnings) const;

  Actor ToAct(const State& state) const {
    if (state.part != State::kDelaying) return ActorOf(state.board.side);
    return delays_ == Source::kOpponent ? ActorOf(~state.board.side) : Actor::kChance;
  }
  static Stage StageOf(const State& state) {
    return state.part == State::kOrdering ? Stage::kTurnStart : Stage::kInterlude;
  }
  void AddSteps(const State& state, GenType gen_type, Bitboard origins, StepList& list) const;
  void Play(State& state, Step step) const;
  int Odds(Step step) const { return delays_ == Source::kDie ? faces_[step.detail()] : 1; }
  uint64_t Key(const State& state) const;

  static Outcome WithoutSteps(const State& state) {
    return Outcome::Win(state.board.HasKing(kWhite) ? kWhite : kBlack, Reason::kKingCaptured);
  }
  static bool IsDead(const State& /*state*/) { return false; }
  static bool LacksWinningMaterial(const State& /*state*/, Color /*color*/) { return false; }

  static bool IsKnownTerminal(const State& state) { return state.HasKingFallen(); }
  // A capture and its answer may each come too late, so an exchange says nothing.
  static Tactics TacticsOf(const State& state) {
    Tactics tactics = ChessTactics(state.board);
    tactics.exchanges = false;
    tactics.king_capture = true;
    return tactics;
  }
  // Waiting orders are delivered all the same.
  void PlayNullMove(State& state) const { Play(state, Step(Step::kPass)); }
  // In hundredths, the chance that a side's next order is delayed by at least `turns`. An opponent
  // who may choose that much is taken to do so.
  int RiskOfDelay(const State& state, Color color, int turns) const {
    return turns > kLongestDelay ? 0 : risks_[state.spent[color]][turns];
  }
  bool takes_friends() const { return rules_ == Rules::kAnythingGoes; }

  static State Transformed(State state, Symmetry symmetry);
  // Blocks go by move number, so they end a turn sooner for White.
  bool HasSymmetry(const State& state, Symmetry symmetry) const {
    return OrthodoxRules::HasSymmetry(state, symmetry) && (!symmetry.flip || !HasBlocks());
  }
  int LeastMoveNumber(const State& state) const {
    return HasBlocks() ? (state.board.move_number - 1) % kBlockTurns + 1 : 1;
  }

  static std::string OwnFields(const State& state);
  static std::string Suffix(Step step) {
    return step.IsMove() && step.detail() == kSpecial ? "!" : "";
  }
  static std::vector<std::string> Remarks(const State& state);

 private:
  enum class Rules : uint8_t { kAnythingGoes, kKeepLegal, kPartial };
  enum class Source : uint8_t { kRandom, kOpponent, kDie };

  static constexpr int kSpecial = 1;      // The detail of a special order.
  static constexpr int kSpecialWait = 4;  // Turns between two of them.
  static constexpr int kBlockDelay = 4;   // The most that a side's delays in a block may total.

  bool HasBlocks() const { return delays_ != Source::kDie; }
  bool MayBeDelayed(const State& state, int delay) const {
    return HasBlocks() ? state.spent[state.board.side] + delay <= kBlockDelay : faces_[delay] > 0;
  }
  // Returns whether any of them is an ordinary order.
  bool AddOrders(const State& state, GenType gen_type, Bitboard origins, StepList& list) const;
  bool IsOrdinaryAllowed(const State& state, Step order) const;
  int ComputeRisk(int spent, int turns) const;
  void DeliverWhatIsDue(State& state) const;
  absl::Status ReadCounters(Fen& fen, State& state) const;
  absl::Status CheckTurn(const State& state) const;

  Rules rules_ = Rules::kAnythingGoes;
  Source delays_ = Source::kRandom;
  bool special_ = false;
  std::array<int, kLongestDelay + 1> faces_{};  // How many of the die's faces show each delay.
  std::array<std::array<int, kLongestDelay + 1>, kBlockDelay + 1> risks_{};  // By spent delay.
};

}  // namespace tabiya
