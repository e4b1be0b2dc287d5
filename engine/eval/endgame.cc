#include "engine/eval/endgame.h"

#include <algorithm>

#include "engine/eval/pieces.h"

namespace tabiya {
namespace {

int PawnlessScaleFactor(const Board& board, Color leader) {
  const Bitboard pieces = board.Men(leader) & ~board.Men(kKing) & ~board.Men(kPawn);
  const int points = NonPawnMaterial(board, leader);
  const bool only_like_bishops = pieces == board.Men(leader, kBishop) && OnOneColour(pieces);
  if (points <= 3 || only_like_bishops) return 0;
  if (points == 6 && pieces == board.Men(leader, kKnight)) return 2;
  return points - NonPawnMaterial(board, ~leader) <= 3 ? 10 : kScaleFactorNormal;
}

// Rook pawns, with at most a bishop of the wrong colour, against a king in their corner.
bool IsCornerFortress(const Board& board, Color leader) {
  const Bitboard pawns = board.Men(leader, kPawn);
  const int file = FileOf(First(pawns));
  if ((file != kFileA && file != kFileH) || (pawns & ~FileSquares(file)) != 0) return false;
  const Square corner = RelativeSquare(leader, file, 7);
  const Bitboard wrong_bishops =
      board.Men(kBishop) & (Has(kDarkSquares, corner) ? ~kDarkSquares : kDarkSquares);
  return (board.Men(leader) & ~(pawns | wrong_bishops | board.Men(kKing))) == 0 &&
         Distance(board.King(~leader), corner) <= 1;
}

}  // namespace

int ScaleFactor(const Board& board, Color leader) {
  const int pawns = Count(board.Men(leader, kPawn));
  if (pawns == 0) return PawnlessScaleFactor(board, leader);
  if (IsCornerFortress(board, leader)) return 2;
  const Bitboard bishops = board.Men(kBishop);
  const bool opposite_bishops = (board.Men(kKnight) | board.StraightSliders()) == 0 &&
                                Count(bishops) == 2 && !OnOneColour(bishops) &&
                                Count(bishops & board.Men(leader)) == 1;
  return std::min(kScaleFactorNormal, opposite_bishops ? 18 + 4 * pawns : 44 + 6 * pawns);
}

bool CanForceMate(const Board& board, Color leader) {
  return PawnlessScaleFactor(board, leader) == kScaleFactorNormal;
}

Score MopUpBonus(const Board& board, Color leader) {
  const Square strong_king = board.King(leader);
  const Square weak_king = board.King(~leader);
  const int file = FileOf(weak_king);
  const int rank = RankOf(weak_king);
  const int from_centre = (std::abs(2 * file - 7) + std::abs(2 * rank - 7)) / 2;
  const int apart = std::abs(FileOf(strong_king) - file) + std::abs(RankOf(strong_king) - rank);
  Score bonus = 20 * from_centre + 12 * (14 - apart);
  // Bishop and knight mate only in a corner of the bishop's colour.
  const Bitboard bishops = board.Men(leader, kBishop);
  if (bishops != 0 && OnOneColour(bishops) && (board.StraightSliders() & board.Men(leader)) == 0) {
    bonus += 50 * std::abs((bishops & kDarkSquares) != 0 ? 7 - file - rank : file - rank);
  }
  return bonus;
}

}  // namespace tabiya
