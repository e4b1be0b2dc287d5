// Chess and Chess960, from any position with one king a side.
#pragma once

#include "engine/rules/orthodox.h"

namespace tabiya {

// The options are those of Tomašev, Paquet, Hassabis and Kramnik (2020).
class Chess : public OrthodoxRules {
 public:
  static Variant Describe();
  static absl::StatusOr<Chess> Create(const Options& options);
  std::string StartFen() const;
  absl::StatusOr<State> Read(Fen& fen, Warnings& warnings) const;

  void AddSteps(const State& state, GenType gen_type, Bitboard origins, StepList& list) const {
    const int first = list.size();
    AddLegalMoves(state.board, gen_type, origins, list);
    if (double_step_ranks_ != kOrthodoxRanks) [[unlikely]]
      ChangeDoubleSteps(state.board, gen_type, origins, first, list);
  }
  void Play(State& state, Step step) const {
    if (double_step_ranks_ > kOrthodoxRanks && IsDoubleStep(state.board, step)) [[unlikely]]
      return PlayDoubleStep(state.board, step);
    OrthodoxRules::Play(state, step);
  }

  Outcome WithoutSteps(const State& state) const {
    const Outcome outcome = OrthodoxRules::WithoutSteps(state);
    return stalemate_wins_ ? Outcome::Win(~state.board.side, outcome.reason) : outcome;
  }
  bool IsDead(const State& state) const {
    return OrthodoxRules::IsDead(state) && (!stalemate_wins_ || Count(state.board.Occupied()) == 2);
  }
  bool LacksWinningMaterial(const State& state, Color color) const {
    return !stalemate_wins_ && OrthodoxRules::LacksWinningMaterial(state, color);
  }

  static Tactics TacticsOf(const State& state) { return ChessTactics(state.board); }
  bool stalemate_wins() const { return stalemate_wins_; }

 private:
  static constexpr int kOrthodoxRanks = 1;

  static bool IsDoubleStep(const Board& board, Step step) {
    return TypeOf(board.At(step.from())) == kPawn && std::abs(step.to() - step.from()) == 16;
  }
  // Where the pawns of `color` have a double step.
  Bitboard DoubleStepSquares(Color color) const;
  void ChangeDoubleSteps(const Board& board, GenType gen_type, Bitboard origins, int first,
                         StepList& list) const;
  static void PlayDoubleStep(Board& board, Step step);

  bool castling_ = true;
  bool stalemate_wins_ = false;
  int double_step_ranks_ = kOrthodoxRanks;  // From the second on.
};

class Chess960 : public Chess {
 public:
  static constexpr CastlingStyle kCastling = CastlingStyle::kAnyFiles;
  static constexpr int kArrays = 960;

  static Variant Describe() {
    return {"chess960", "Chess960", "Bobby Fischer, 1996",
            "Chess from one of 960 shuffled first ranks, with castling from any files."};
  }
  static absl::StatusOr<Chess960> Create(const Options& /*options*/) { return Chess960(); }

  // The start position with Scharnagl's `number`, from 0 to 959. Chess is 518.
  static std::string ArrayFen(int number);
};

}  // namespace tabiya
