// Generating the chess moves of the side to move.
#pragma once

#include "engine/board/army.h"

namespace tabiya {

// Noisy steps change the material: captures and promotions to a queen. The rest are quiet.
enum class GenType : uint8_t { kNoisy = 1, kQuiet = 2, kAll = 3 };

constexpr bool HasNoisy(GenType gen_type) { return gen_type != GenType::kQuiet; }
constexpr bool HasQuiet(GenType gen_type) { return gen_type != GenType::kNoisy; }

inline bool IsNoisy(const Board& board, Step step) {
  return board.Victim(step) != kNoType ||
         (step.kind() == Step::kPromotion && step.piece() == kQueen);
}

// Adds the legal moves of the pieces on `origins`. board.checkers must be current. A side with no
// king on the board may make any move.
void AddLegalMoves(const Board& board, GenType gen_type, Bitboard origins, StepList& list);

// Adds the pseudo-legal moves: those that would be legal if check did not exist.
template <typename Army>
void AddPseudoLegalMoves(const Board& board, const Army& army, GenType gen_type, Bitboard origins,
                         StepList& list);

// The pieces of either colour that alone stand between a slider of `color` and `target`: pinned
// ones, and those that can give discovered check.
inline Bitboard SliderBlockers(const Board& board, Color color, Square target) {
  const Bitboard sliders = board.Men(color) & ((Diagonals(target) & board.DiagonalSliders()) |
                                               (Straights(target) & board.StraightSliders()));
  Bitboard sole = 0;
  for (Square slider : SquaresOf(sliders)) {
    const Bitboard blockers = Between(target, slider) & board.Occupied();
    if (!MoreThanOne(blockers)) sole |= blockers;
  }
  return sole;
}

// The squares that castling needs empty.
inline Bitboard CastlingPath(Step castling) {
  const Square king = CastledKing(castling);
  const Square rook = CastledRook(castling);
  return (Between(castling.from(), king) | Between(castling.to(), rook) | Bit(king) | Bit(rook)) &
         ~(Bit(castling.from()) | Bit(castling.to()));
}

// Whether a move other than castling leaves the mover's king, if there is one, unattacked.
template <typename Army = OrthodoxArmy>
bool KeepsKingSafe(const Board& board, Step move, const Army& army = {}) {
  if (!board.HasKing(board.side)) return true;
  const Square king = board.King(board.side);
  const Bitboard taken =
      Bit(move.kind() == Step::kEnPassant ? Offset(move.to(), -Forward(board.side)) : move.to());
  const Bitboard occupied = (board.Occupied() & ~Bit(move.from()) & ~taken) | Bit(move.to());
  return (AttackersOf(board, move.from() == king ? move.to() : king, occupied, army) &
          board.Men(~board.side) & ~taken) == 0;
}

// Those of `skipped` that are empty, with an enemy pawn just beyond.
inline Bitboard BackedEnPassant(const Board& board, Bitboard skipped) {
  return skipped & RankSquares(board.side, 5) & ~board.Occupied() &
         Ahead(board.side, board.Men(~board.side, kPawn));
}

// The backed squares of `skipped` that a pawn attacks, or none if no capture on them is legal. A
// square whose capture is illegal is kept beside a legal one, which may free a second capture.
template <typename Army = OrthodoxArmy>
Bitboard UsableEnPassant(const Board& board, Bitboard skipped, const Army& army = {}) {
  const Bitboard pawns = board.Men(board.side, kPawn);
  const Bitboard squares = BackedEnPassant(board, skipped) & PawnAttacks(board.side, pawns);
  for (Square to : SquaresOf(squares)) {
    for (Square from : SquaresOf(PawnAttacksFrom(~board.side, to) & pawns)) {
      if (KeepsKingSafe(board, Step(from, to, Step::kEnPassant), army)) return squares;
    }
  }
  return 0;
}

}  // namespace tabiya
