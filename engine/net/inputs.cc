#include "engine/net/inputs.h"

namespace tabiya {
namespace {

Bitboard Mirrored(Bitboard squares) {
  squares = (squares >> 1 & 0x5555555555555555) | (squares & 0x5555555555555555) << 1;
  squares = (squares >> 2 & 0x3333333333333333) | (squares & 0x3333333333333333) << 2;
  return (squares >> 4 & 0x0F0F0F0F0F0F0F0F) | (squares & 0x0F0F0F0F0F0F0F0F) << 4;
}

}  // namespace

bool View::LeansEast(const Board& board, Color viewer) {
  for (PieceType type : kTypesByRank) {
    for (Color color : {viewer, ~viewer}) {
      const Bitboard men =
          viewer == kWhite ? board.Men(color, type) : __builtin_bswap64(board.Men(color, type));
      if (men != Mirrored(men)) return men > Mirrored(men);
    }
  }
  return false;
}

}  // namespace tabiya
