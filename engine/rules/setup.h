// The checks that turn a parsed FEN into a start position. Material is never restricted.
#pragma once

#include "base/status.h"
#include "engine/board/fen.h"
#include "engine/board/moves.h"

namespace tabiya {

enum class Hands : uint8_t { kNone, kPieces, kPiecesAndPawns };

// One king a side, on the board or in hand; no pawn on a first or last rank; hands as allowed.
absl::Status CheckPieces(const Board& board, Hands hands);
absl::Status CheckPawnsAndHands(const Board& board, Hands hands);

// Keeps only the `backed` en-passant squares, with a warning for the others.
void DropUnbackedEnPassant(Board& board, Bitboard backed, Warnings& warnings);

// The en-passant square, if the last move could have been the double step that it stands for.
Bitboard EnPassantOfOneMove(const Board& board);

// Refuses a board on which the king of the side not to move could be taken, then sets the checkers
// and the usable en-passant squares among those `backed`.
template <typename Army = OrthodoxArmy>
absl::Status PrepareBoard(Board& board, Bitboard backed, Warnings& warnings,
                          const Army& army = {}) {
  if (CheckersOf(board, ~board.side, army) != 0) {
    return Invalid(NameOf(~board.side), " is in check but ", NameOf(board.side), " is to move");
  }
  board.checkers = CheckersOf(board, board.side, army);
  DropUnbackedEnPassant(board, backed, warnings);
  board.en_passant = UsableEnPassant(board, board.en_passant, army);
  return absl::OkStatus();
}

// All of the above, for a variant with one orthodox move a turn.
absl::StatusOr<Board> ReadBoard(const Fen& fen, Hands hands, Warnings& warnings);

}  // namespace tabiya
