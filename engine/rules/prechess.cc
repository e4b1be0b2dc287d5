#include "engine/rules/prechess.h"

namespace tabiya {
namespace {

// Whether the side's bishops can still end on both colours once `type` stands on `square`.
bool KeepsBishopsApart(const Board& board, PieceType type, Square square) {
  const int in_hand = board.InHand(board.side, kBishop);
  const Bitboard before = board.Men(board.side, kBishop);
  if (in_hand == 0 || in_hand + Count(before) < 2) return true;
  const Bitboard bishops = before | (type == kBishop ? Bit(square) : 0);
  const Bitboard vacant = RankSquares(board.side, 0) & ~board.Occupied() & ~Bit(square);
  int left = in_hand - (type == kBishop ? 1 : 0);
  for (Bitboard colour : {kDarkSquares, ~kDarkSquares}) {
    if ((bishops & colour) == 0 && ((vacant & colour) == 0 || --left < 0)) return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<PreChess::State> PreChess::Read(Fen& fen, Warnings& warnings) {
  TABIYA_ASSIGN_OR_RETURN(Board board, ReadBoard(fen, Hands::kPieces, warnings));
  // Fairy-Stockfish writes the rights that are still to come.
  for (const Color color : kColors) {
    if (board.HasHand(color)) board.castling_rooks &= ~RankSquares(color, 0);
  }
  return State{board};
}

Bitboard PreChess::CastlingRooks(const Board& board, Color color) {
  if (!Has(board.Men(color, kKing), RelativeSquare(color, kFileE, 0))) return 0;
  return board.Men(color, kRook) & RankSquares(color, 0) &
         (FileSquares(kFileA) | FileSquares(kFileH));
}

void PreChess::AddPlacements(const Board& board, Bitboard origins, StepList& list) {
  const Bitboard vacant = RankSquares(board.side, 0) & ~board.Occupied() & origins;
  for (PieceType type : kTypesByRank) {
    if (board.InHand(board.side, type) == 0) continue;
    for (Square square : SquaresOf(SafePlacements(board, type, vacant))) {
      if (KeepsBishopsApart(board, type, square)) list.Add(Step::Drop(type, square));
    }
  }
}

void PreChess::Play(State& state, Step step) {
  if (step.IsMove()) return OrthodoxRules::Play(state, step);
  Board& board = state.board;
  board.Drop(step.piece(), step.to());
  if (!board.HasHand(board.side)) board.castling_rooks |= CastlingRooks(board, board.side);
  PassTurn(board, 0);
}

}  // namespace tabiya
