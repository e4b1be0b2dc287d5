#include "engine/net/inputs.h"

namespace tabiya {
namespace {

Bitboard Mirrored(Bitboard squares) {
  squares = (squares >> 1 & 0x5555555555555555) | (squares & 0x5555555555555555) << 1;
  squares = (squares >> 2 & 0x3333333333333333) | (squares & 0x3333333333333333) << 2;
  return (squares >> 4 & 0x0F0F0F0F0F0F0F0F) | (squares & 0x0F0F0F0F0F0F0F0F) << 4;
}

}  // namespace

bool Perspective::PrefersMirror(const Board& board, Color viewer) {
  for (PieceType type : kTypesByRank) {
    for (Color color : {viewer, ~viewer}) {
      const Bitboard pieces =
          viewer == kWhite ? board.Men(color, type) : __builtin_bswap64(board.Men(color, type));
      if (pieces != Mirrored(pieces)) return pieces > Mirrored(pieces);
    }
  }
  return false;
}

}  // namespace tabiya
