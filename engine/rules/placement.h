// What the variants with pieces in hand have in common.
#pragma once

#include "engine/board/moves.h"

namespace tabiya {

inline constexpr const char* kPawnsOnlyFen =
    "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - - 0 1";

// Those of the vacant `squares` on which a piece of the side to move leaves its king unattacked.
template <typename Army = OrthodoxArmy>
Bitboard SafePlacements(const Board& board, PieceType type, Bitboard squares,
                        const Army& army = {}) {
  if (type != kKing && board.checkers == 0) return squares;
  Bitboard safe = 0;
  for (Square square : SquaresOf(squares)) {
    const Square king = type == kKing ? square : board.King(board.side);
    const Bitboard attackers = AttackersOf(board, king, board.Occupied() | Bit(square), army);
    if ((attackers & board.Men(~board.side)) == 0) safe |= Bit(square);
  }
  return safe;
}

}  // namespace tabiya
