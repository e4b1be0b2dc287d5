#include "engine/rules/setup.h"

namespace tabiya {

absl::Status CheckPieces(const Board& board, Hands hands) {
  TABIYA_RETURN_IF_ERROR(CheckPawnsAndHands(board, hands));
  for (Color color : kColors) {
    const int kings = Count(board.Men(color, kKing)) + board.InHand(color, kKing);
    if (kings == 0) return Invalid(NameOf(color), " has no king");
    if (kings > 1) return Invalid(NameOf(color), " has ", kings, " kings");
  }
  return absl::OkStatus();
}

absl::Status CheckPawnsAndHands(const Board& board, Hands hands) {
  if (const Bitboard pawns = board.Men(kPawn) & (RankSquares(0) | RankSquares(7)); pawns != 0) {
    return Invalid("the pawn on ", NameOf(First(pawns)), " stands on a first or last rank");
  }
  if (hands == Hands::kNone && board.HasHands()) {
    return Invalid("this variant has no pieces in hand; choose another with --variant");
  }
  if (hands == Hands::kPieces && board.InHand(kWhite, kPawn) + board.InHand(kBlack, kPawn) > 0) {
    return Invalid("this variant has no pawns in hand");
  }
  return absl::OkStatus();
}

void DropUnbackedEnPassant(Board& board, Bitboard backed, Warnings& warnings) {
  for (Square square : SquaresOf(board.en_passant & ~backed)) {
    warnings.push_back(absl::StrCat("dropped en-passant square ", NameOf(square),
                                    ": no pawn can just have passed it"));
  }
  board.en_passant &= backed;
}

Bitboard EnPassantOfOneMove(const Board& board) {
  const Bitboard backed =
      BackedEnPassant(board, board.en_passant) & Ahead(~board.side, ~board.Occupied());
  return MoreThanOne(backed) ? 0 : backed;
}

absl::StatusOr<Board> ReadBoard(const Fen& fen, Hands hands, Warnings& warnings) {
  Board board = fen.board;
  TABIYA_RETURN_IF_ERROR(CheckPieces(board, hands));
  TABIYA_RETURN_IF_ERROR(PrepareBoard(board, EnPassantOfOneMove(board), warnings));
  return board;
}

}  // namespace tabiya
