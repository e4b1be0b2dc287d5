#include "engine/board/board.h"

namespace tabiya {

Board Board::Transformed(Symmetry symmetry) const {
  Board mirrored;
  for (Square square : SquaresOf(Occupied())) {
    mirrored.Put(MakePiece(symmetry(ColorOf(At(square))), TypeOf(At(square))), symmetry(square));
  }
  for (Color color : kColors) {
    for (PieceType type : kTypesByRank)
      mirrored.AddToHand(symmetry(color), type, InHand(color, type));
  }
  mirrored.castling_rooks = tabiya::Transformed(castling_rooks, symmetry);
  mirrored.en_passant = tabiya::Transformed(en_passant, symmetry);
  mirrored.checkers = tabiya::Transformed(checkers, symmetry);
  mirrored.move_number = move_number;
  mirrored.clock = clock;
  mirrored.side = symmetry(side);
  return mirrored;
}

}  // namespace tabiya
