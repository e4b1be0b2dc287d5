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
  if (!board.HasHand(board.side) &&
      board.King(board.side) == RelativeSquare(board.side, kFileE, 0)) {
    board.castling_rooks |= board.Men(board.side, kRook) & RankSquares(board.side, 0) &
                            (FileSquares(kFileA) | FileSquares(kFileH));
  }
  PassTurn(board, 0);
}

}  // namespace tabiya
