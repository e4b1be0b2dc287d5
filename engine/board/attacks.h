// The squares that orthodox pieces attack. Sliders use magic bitboards rather than PEXT, which is
// slow on some of the CPUs that a mixed cluster holds.
//
// The tables are filled before main() starts; static initialisers must not use them.
#pragma once

#include <array>

#include "engine/board/bitboard.h"

namespace tabiya {

struct Magic {
  Bitboard mask;
  uint64_t magic_number;
  const Bitboard* attacks;
  unsigned shift;

  Bitboard operator()(Bitboard occupied) const {
    return attacks[(occupied & mask) * magic_number >> shift];
  }
};

template <typename T>
using BySquare = std::array<T, 64>;

struct AttackTables {
  AttackTables();

  BySquare<Magic> bishop_magics{}, rook_magics{};
  BySquare<Bitboard> knight{}, king{}, diagonals{}, straights{};
  std::array<BySquare<Bitboard>, 2> pawn{};
  BySquare<BySquare<Bitboard>> between{}, line{};
  std::array<Bitboard, 107648> slider_attacks{};
};

extern const AttackTables kAttackTables;

inline Bitboard PawnAttacksFrom(Color color, Square from) {
  return kAttackTables.pawn[color][from];
}
inline Bitboard KnightAttacks(Square from) { return kAttackTables.knight[from]; }
inline Bitboard KingAttacks(Square from) { return kAttackTables.king[from]; }
inline Bitboard BishopAttacks(Square from, Bitboard occupied) {
  return kAttackTables.bishop_magics[from](occupied);
}
inline Bitboard RookAttacks(Square from, Bitboard occupied) {
  return kAttackTables.rook_magics[from](occupied);
}
// A bishop's and a rook's reach on an empty board.
inline Bitboard Diagonals(Square from) { return kAttackTables.diagonals[from]; }
inline Bitboard Straights(Square from) { return kAttackTables.straights[from]; }

// The squares strictly between two squares, and the whole line through them. Both are empty if the
// squares share no rank, file or diagonal.
inline Bitboard Between(Square a, Square b) { return kAttackTables.between[a][b]; }
inline Bitboard LineThrough(Square a, Square b) { return kAttackTables.line[a][b]; }

// The squares reached by up to `range` leaps of (files, ranks) in each of its eight orientations,
// stopping on an occupied square. Slow: it is for filling tables.
Bitboard Rides(Square from, int files, int ranks, int range, Bitboard occupied);

}  // namespace tabiya
