#include "engine/rules/marseillais.h"

namespace tabiya {

Variant Marseillais::Describe() {
  return {"marseillais",
          "Marseillais chess",
          "",
          "Two moves a turn; a check by the first ends the turn.",
          {{"opening",
            {"1", "2"},
            "White's moves in the first turn: 1 is the balanced form, 2 the original"}}};
}

absl::StatusOr<Marseillais> Marseillais::Create(const Options& options) {
  Marseillais game;
  game.short_opening_ = options.at("opening") == "1";
  return game;
}

absl::StatusOr<Marseillais::State> Marseillais::Read(Fen& fen, Warnings& warnings) const {
  State state;
  TABIYA_RETURN_IF_ERROR(ReadTurn(fen, warnings, state));
  if (state.second && HasOneMove(state.board))
    return Invalid("White has one move at move number 1");
  return state;
}

void Marseillais::Play(State& state, Step step) const {
  Board& board = state.board;
  const bool first_of_two = MayMoveTwice(state);
  Move(state, step);
  if (!first_of_two || CheckersOf(board, ~board.side) != 0) return EndTurn(state);
  state.second = true;
  board.checkers = 0;
  // The second move may take en passant only if the first did.
  board.en_passant = step.kind() == Step::kEnPassant ? UsableEnPassant(board, board.en_passant) : 0;
}

}  // namespace tabiya
