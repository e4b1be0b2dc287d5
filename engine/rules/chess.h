// Chess and Chess960, from any position with one king a side.
#pragma once

#include "engine/rules/orthodox.h"

namespace tabiya {

class Chess : public OrthodoxRules {
 public:
  static Variant Describe() {
    return {"chess", "Chess", "", "FIDE chess from any position, with any material."};
  }
  static absl::StatusOr<Chess> Create(const Options& /*options*/) { return Chess(); }

  static absl::StatusOr<State> Read(Fen& fen, Warnings& warnings) {
    TABIYA_ASSIGN_OR_RETURN(const Board board, ReadBoard(fen, Hands::kNone, warnings));
    return State{board};
  }

  static Tactics TacticsOf(const State& state) { return ChessTactics(state.board); }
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
