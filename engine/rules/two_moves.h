// What Marseillais and Balanced Chess have in common: turns of two moves.
#pragma once

#include "engine/rules/orthodox.h"

namespace tabiya {

struct TwoMoveState : BoardState {
  bool second = false;   // The first move of the turn has been made.
  Bitboard skipped = 0;  // By that move, if it was a double step.
};

class TwoMoveRules : public OrthodoxRules {
 public:
  static Stage StageOf(const TwoMoveState& state) {
    return state.second ? Stage::kSecondMove : Stage::kTurnStart;
  }

  template <std::derived_from<TwoMoveState> S>
  static S Transformed(S state, Symmetry symmetry) {
    state.skipped = tabiya::Transformed(state.skipped, symmetry);
    return OrthodoxRules::Transformed(state, symmetry);
  }

  static std::string OwnFields(const TwoMoveState& state);
  static std::vector<std::string> Remarks(const TwoMoveState& state);

 protected:
  static bool IsFirstTurn(const Board& board) { return board.TurnIndex() == 0; }

  // Makes a move without ending the turn.
  static void Move(TwoMoveState& state, Step step) {
    if (!state.second) ++state.board.clock;
    state.skipped |= state.board.Move(step);
  }
  static void EndTurn(TwoMoveState& state) {
    state.second = false;
    PassTurn(state.board, std::exchange(state.skipped, 0));
  }
  // Ten bits for Board::Key.
  static uint32_t TurnBits(const TwoMoveState& state, bool moves_twice) {
    return SkippedFiles(state.skipped) << 2 | (state.second ? 2 : 0) | (moves_twice ? 1 : 0);
  }

  static absl::Status ReadTurn(Fen& fen, Warnings& warnings, TwoMoveState& state);
};

}  // namespace tabiya
