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
void AddPawnMoves(const Board& board, Scope scope, Bitboard pawns, Bitboard allowed,
                  StepList& list) {
  constexpr int kUp = Forward(kUs);
  constexpr Bitboard kLastRank = RankSquares(kUs, 7);
  const Bitboard empty = ~board.Occupied();
  const Bitboard ahead = Ahead(kUs, pawns);
  const Bitboard pushes = ahead & empty;
  if (HasNoisy(scope)) {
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
    AddPromotions(kUp, pushes & allowed & kLastRank, HasNoisy(scope), HasQuiet(scope), list);
  }
  if (HasQuiet(scope)) {
    AddPawnSteps(kUp, pushes & allowed & ~kLastRank, list);
    AddPawnSteps(2 * kUp, Ahead(kUs, pushes & RankSquares(kUs, 2)) & empty & allowed, list);
  }
}

Bitboard TargetsIn(Scope scope, const Board& board) {
  return (HasNoisy(scope) ? board.Men(~board.side) : 0) | (HasQuiet(scope) ? ~board.Occupied() : 0);
}

// Moves onto `allowed` by pawns and officers, but for en passant.
template <typename Army>
void AddMovesOfMen(const Board& board, const Army& army, Scope scope, Bitboard men,
                   Bitboard allowed, StepList& list) {
  if (const Bitboard pawns = men & board.Men(kPawn); pawns != 0) {
    if (board.side == kWhite) {
      AddPawnMoves<kWhite>(board, scope, pawns, allowed, list);
    } else {
      AddPawnMoves<kBlack>(board, scope, pawns, allowed, list);
    }
  }
  const Bitboard targets = TargetsIn(scope, board) & allowed;
  const Bitboard occupied = board.Occupied();
#pragma GCC unroll 4
  for (PieceType type : kOfficers) {
    for (Square from : SquaresOf(men & board.Men(type))) {
      AddMoves(from, army.Attacks(type, from, occupied) & targets, list);
    }
  }
}

void AddEnPassant(const Board& board, Bitboard men, bool must_be_safe, StepList& list) {
  for (Square to : SquaresOf(board.en_passant)) {
    for (Square from : SquaresOf(PawnAttacksFrom(~board.side, to) & men & board.Men(kPawn))) {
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

void AddLegalMoves(const Board& board, Scope scope, Bitboard origins, StepList& list) {
  if (!board.HasKing(board.side)) {
    AddUncheckedMoves(board, OrthodoxArmy{}, scope, origins, list);
    return;
  }
  const Bitboard men = board.Men(board.side) & origins;
  const Square king = board.King(board.side);
  if (!Several(board.checkers)) {
    const Bitboard allowed =
        board.checkers == 0 ? kEverySquare : board.checkers | Between(king, First(board.checkers));
    const Bitboard pinned = SoleBlockers(board, ~board.side, king) & men;
    AddMovesOfMen(board, OrthodoxArmy{}, scope, men & ~pinned, allowed, list);
    for (Square from : SquaresOf(pinned)) {
      AddMovesOfMen(board, OrthodoxArmy{}, scope, Bit(from), allowed & LineThrough(king, from),
                    list);
    }
  }
  if (HasNoisy(scope)) AddEnPassant(board, men, true, list);
  if (!Has(men, king)) return;
  for (Square to : SquaresOf(KingAttacks(king) & TargetsIn(scope, board))) {
    if (!IsAttacked(board, to, board.Occupied() ^ Bit(king))) list.Add(Step(king, to));
  }
  if (HasQuiet(scope) && board.checkers == 0) AddCastling(board, king, true, list);
}

template <typename Army>
void AddUncheckedMoves(const Board& board, const Army& army, Scope scope, Bitboard origins,
                       StepList& list) {
  const Bitboard men = board.Men(board.side) & origins;
  AddMovesOfMen(board, army, scope, men, kEverySquare, list);
  if (HasNoisy(scope)) AddEnPassant(board, men, false, list);
  for (Square king : SquaresOf(men & board.Men(kKing))) {
    AddMoves(king, KingAttacks(king) & TargetsIn(scope, board), list);
    if (HasQuiet(scope)) AddCastling(board, king, false, list);
  }
}

template void AddUncheckedMoves(const Board&, const OrthodoxArmy&, Scope, Bitboard, StepList&);
template void AddUncheckedMoves(const Board&, const BetzaArmy&, Scope, Bitboard, StepList&);

}  // namespace tabiya
