#include "engine/board/board.h"

namespace tabiya {

Board Board::Transformed(Symmetry symmetry) const {
  Board twin;
  for (Square square : SquaresOf(Occupied())) {
    twin.Put(MakePiece(symmetry(ColorOf(At(square))), TypeOf(At(square))), symmetry(square));
  }
  for (Color color : kColors) {
    for (PieceType type : kTypesByRank) twin.AddToHand(symmetry(color), type, InHand(color, type));
  }
  twin.castling_rooks = tabiya::Transformed(castling_rooks, symmetry);
  twin.en_passant = tabiya::Transformed(en_passant, symmetry);
  twin.checkers = tabiya::Transformed(checkers, symmetry);
  twin.move_number = move_number;
  twin.clock = clock;
  twin.side = symmetry(side);
  return twin;
}

}  // namespace tabiya
