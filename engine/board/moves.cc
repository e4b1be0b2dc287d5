#include "engine/board/moves.h"

#include "engine/board/betza.h"

namespace tabiya {
namespace {

void AddMoves(Square from, Bitboard targets, StepList& list) {
  for (Square to : SquaresOf(targets)) list.Add(Step(from, to));
}

void AddPawnSteps(int offset, Bitboard targets, StepList& list) {
  for (Square to : SquaresOf(targets)) list.Add(Step(Offset(to, -offset), to));
}

void AddPromotions(int offset, Bitboard targets, bool queen, bool others, StepList& list) {
  for (Square to : SquaresOf(targets)) {
    const Square from = Offset(to, -offset);
    if (queen) list.Add(Step(from, to, Step::kPromotion, kQueen));
    if (!others) continue;
    for (PieceType type : {kKnight, kRook, kBishop})
      list.Add(Step(from, to, Step::kPromotion, type));
  }
}

// Every pawn move onto `allowed` but en passant.
template <Color kUs>
void AddPawnMoves(const Board& board, GenType gen_type, Bitboard pawns, Bitboard allowed,
                  StepList& list) {
  constexpr int kUp = Forward(kUs);
  constexpr Bitboard kLastRank = RankSquares(kUs, 7);
  const Bitboard empty = ~board.Occupied();
  const Bitboard ahead = Ahead(kUs, pawns);
  const Bitboard pushes = ahead & empty;
  if (HasNoisy(gen_type)) {
    const Bitboard east = East(ahead) & board.Men(~kUs) & allowed;
    const Bitboard west = West(ahead) & board.Men(~kUs) & allowed;
    AddPawnSteps(kUp + 1, east & ~kLastRank, list);
    AddPawnSteps(kUp - 1, west & ~kLastRank, list);
    if (((east | west) & kLastRank) != 0) {
      AddPromotions(kUp + 1, east & kLastRank, true, true, list);
      AddPromotions(kUp - 1, west & kLastRank, true, true, list);
    }
  }
  if ((pushes & kLastRank) != 0) {
    AddPromotions(kUp, pushes & allowed & kLastRank, HasNoisy(gen_type), HasQuiet(gen_type), list);
  }
  if (HasQuiet(gen_type)) {
    AddPawnSteps(kUp, pushes & allowed & ~kLastRank, list);
    AddPawnSteps(2 * kUp, Ahead(kUs, pushes & RankSquares(kUs, 2)) & empty & allowed, list);
  }
}

Bitboard TargetsIn(GenType gen_type, const Board& board) {
  return (HasNoisy(gen_type) ? board.Men(~board.side) : 0) |
         (HasQuiet(gen_type) ? ~board.Occupied() : 0);
}

// Moves onto `allowed` by all but the king, but for en passant.
template <typename Army>
void AddNonKingMoves(const Board& board, const Army& army, GenType gen_type, Bitboard pieces,
                     Bitboard allowed, StepList& list) {
  if (const Bitboard pawns = pieces & board.Men(kPawn); pawns != 0) {
    if (board.side == kWhite) {
      AddPawnMoves<kWhite>(board, gen_type, pawns, allowed, list);
    } else {
      AddPawnMoves<kBlack>(board, gen_type, pawns, allowed, list);
    }
  }
  const Bitboard targets = TargetsIn(gen_type, board) & allowed;
  const Bitboard occupied = board.Occupied();
#pragma GCC unroll 4
  for (PieceType type : kMinorsAndMajors) {
    for (Square from : SquaresOf(pieces & board.Men(type))) {
      AddMoves(from, army.Attacks(type, from, occupied) & targets, list);
    }
  }
}

void AddEnPassant(const Board& board, Bitboard pieces, bool must_be_safe, StepList& list) {
  for (Square to : SquaresOf(board.en_passant)) {
    for (Square from : SquaresOf(PawnAttacksFrom(~board.side, to) & pieces & board.Men(kPawn))) {
      const Step step(from, to, Step::kEnPassant);
      if (!must_be_safe || KeepsKingSafe(board, step)) list.Add(step);
    }
  }
}

bool IsAttacked(const Board& board, Square square, Bitboard occupied) {
  return (AttackersOf(board, square, occupied) & board.Men(~board.side)) != 0;
}

bool IsCastlingSafe(const Board& board, Step castling) {
  // The rook is lifted too: in Chess960 it may be all that shields the king's target.
  const Bitboard occupied = board.Occupied() ^ Bit(castling.from()) ^ Bit(castling.to());
  const Square target = CastledKing(castling);
  for (Square square : SquaresOf(Between(castling.from(), target))) {
    if (IsAttacked(board, square, board.Occupied())) return false;
  }
  return !IsAttacked(board, target, occupied | Bit(CastledRook(castling)));
}

void AddCastling(const Board& board, Square king, bool must_be_safe, StepList& list) {
  for (Square rook : SquaresOf(board.castling_rooks & board.Men(board.side))) {
    const Step step(king, rook, Step::kCastling);
    if ((CastlingPath(step) & board.Occupied()) != 0) continue;
    if (!must_be_safe || IsCastlingSafe(board, step)) list.Add(step);
  }
}

}  // namespace

void AddLegalMoves(const Board& board, GenType gen_type, Bitboard origins, StepList& list) {
  if (!board.HasKing(board.side)) {
    AddPseudoLegalMoves(board, OrthodoxArmy{}, gen_type, origins, list);
    return;
  }
  const Bitboard pieces = board.Men(board.side) & origins;
  const Square king = board.King(board.side);
  if (!MoreThanOne(board.checkers)) {
    const Bitboard allowed =
        board.checkers == 0 ? kEverySquare : board.checkers | Between(king, First(board.checkers));
    const Bitboard pinned = SliderBlockers(board, ~board.side, king) & pieces;
    AddNonKingMoves(board, OrthodoxArmy{}, gen_type, pieces & ~pinned, allowed, list);
    for (Square from : SquaresOf(pinned)) {
      AddNonKingMoves(board, OrthodoxArmy{}, gen_type, Bit(from), allowed & LineThrough(king, from),
                      list);
    }
  }
  if (HasNoisy(gen_type)) AddEnPassant(board, pieces, true, list);
  if (!Has(pieces, king)) return;
  for (Square to : SquaresOf(KingAttacks(king) & TargetsIn(gen_type, board))) {
    if (!IsAttacked(board, to, board.Occupied() ^ Bit(king))) list.Add(Step(king, to));
  }
  if (HasQuiet(gen_type) && board.checkers == 0) AddCastling(board, king, true, list);
}

template <typename Army>
void AddPseudoLegalMoves(const Board& board, const Army& army, GenType gen_type, Bitboard origins,
                         StepList& list) {
  const Bitboard pieces = board.Men(board.side) & origins;
  AddNonKingMoves(board, army, gen_type, pieces, kEverySquare, list);
  if (HasNoisy(gen_type)) AddEnPassant(board, pieces, false, list);
  for (Square king : SquaresOf(pieces & board.Men(kKing))) {
    AddMoves(king, KingAttacks(king) & TargetsIn(gen_type, board), list);
    if (HasQuiet(gen_type)) AddCastling(board, king, false, list);
  }
}

template void AddPseudoLegalMoves(const Board&, const OrthodoxArmy&, GenType, Bitboard, StepList&);
template void AddPseudoLegalMoves(const Board&, const BetzaArmy&, GenType, Bitboard, StepList&);

}  // namespace tabiya
