// An army says how knights, bishops, rooks and queens move. Move generation, SEE and the
// evaluation are templates over it, so that chess pays nothing for variants with other pieces.
#pragma once

#include <array>

#include "engine/board/board.h"

namespace tabiya {

struct OrthodoxArmy {
  static constexpr bool kOrthodox = true;

  static Bitboard Attacks(PieceType type, Square from, Bitboard occupied) {
    if (type == kKnight) return KnightAttacks(from);
    if (type == kBishop) return BishopAttacks(from, occupied);
    if (type == kRook) return RookAttacks(from, occupied);
    return BishopAttacks(from, occupied) | RookAttacks(from, occupied);
  }

  // Knights, bishops, rooks and queens of both colours that attack `target`.
  static Bitboard PiecesAttacking(const Board& board, Square target, Bitboard occupied) {
    return (KnightAttacks(target) & board.Men(kKnight)) |
           (BishopAttacks(target, occupied) & board.DiagonalSliders()) |
           (RookAttacks(target, occupied) & board.StraightSliders());
  }

  // A rough value in centipawns, for move ordering and SEE. kNoType is worth nothing.
  static int PieceValue(PieceType type) {
    static constexpr std::array<int, 7> kValues = {100, 330, 330, 520, 1000, 10000, 0};
    return kValues[type];
  }
};

// Pieces and pawns of both colours that would attack `target` if just `occupied` were occupied.
template <typename Army = OrthodoxArmy>
inline Bitboard AttackersOf(const Board& board, Square target, Bitboard occupied,
                            const Army& army = {}) {
  return army.PiecesAttacking(board, target, occupied) |
         (PawnAttacksFrom(kBlack, target) & board.Men(kWhite, kPawn)) |
         (PawnAttacksFrom(kWhite, target) & board.Men(kBlack, kPawn)) |
         (KingAttacks(target) & board.Men(kKing));
}

// The pieces that attack a side's king; none if it has no king on the board.
template <typename Army = OrthodoxArmy>
Bitboard CheckersOf(const Board& board, Color color, const Army& army = {}) {
  if (!board.HasKing(color)) return 0;
  return AttackersOf(board, board.King(color), board.Occupied(), army) & board.Men(~color);
}

}  // namespace tabiya
