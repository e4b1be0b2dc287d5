// Pieces that move as Ralph Betza's notation says, and armies of them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/board/army.h"

namespace tabiya {

// Every movement is the same in all directions, so a piece attacks a square exactly when such a
// piece on that square would attack it.
class Movement {
 public:
  // Leapers W F D N A H C Z G; a doubled leaper rides; R, B, Q and K; a digit after R, B or Q
  // limits its range. Letters in a row add their moves.
  static absl::StatusOr<Movement> Parse(const std::string& text);
  static const Movement& Orthodox(PieceType type);

  const std::string& text() const { return text_; }

  Bitboard Attacks(Square from, Bitboard occupied) const {
    Bitboard attacks = leaps_[from];
    if (straights_[from] != 0) attacks |= RookAttacks(from, occupied) & straights_[from];
    if (diagonals_[from] != 0) attacks |= BishopAttacks(from, occupied) & diagonals_[from];
    for (const Ray& ray : rays_[from]) attacks |= ray.Reach(occupied);
    return attacks;
  }

  // Its average moves on a middlegame board, in hundredths, and its value in centipawns.
  int usual_moves() const { return usual_moves_; }
  int value() const { return value_; }

 private:
  // One direction of a rider that is neither rook nor bishop.
  struct Ray {
    Bitboard squares;
    bool ascending;

    Bitboard Reach(Bitboard occupied) const {
      const Bitboard blockers = squares & occupied;
      if (blockers == 0) return squares;
      return squares & (ascending ? blockers ^ (blockers - 1) : ~(Bit(Last(blockers)) - 1));
    }
  };

  void Add(char leaper, int range);
  void EstimateValue();

  std::string text_;
  BySquare<Bitboard> leaps_{}, straights_{}, diagonals_{};
  BySquare<std::vector<Ray>> rays_;
  int usual_moves_ = 0;
  int value_ = 0;
};

// A movement for a knight, bishop, rook or queen, with what the search and the evaluation ask of
// it.
struct BetzaPiece {
  BetzaPiece(PieceType type, Movement how);

  Movement movement;
  int value;       // On OrthodoxArmy's scale: an orthodox movement has exactly its type's.
  int move_scale;  // The orthodox piece's usual moves for each of this one's, in 256ths.
};

struct BetzaArmy {
  static constexpr bool kOrthodox = false;

  Bitboard Attacks(PieceType type, Square from, Bitboard occupied) const {
    return pieces[type - kKnight]->movement.Attacks(from, occupied);
  }
  Bitboard PiecesAttacking(const Board& board, Square target, Bitboard occupied) const {
    Bitboard attackers = 0;
    for (PieceType type : kMinorsAndMajors) {
      if (board.Men(type) != 0) attackers |= Attacks(type, target, occupied) & board.Men(type);
    }
    return attackers;
  }
  int PieceValue(PieceType type) const {
    return type >= kKnight && type <= kQueen ? pieces[type - kKnight]->value
                                             : OrthodoxArmy::PieceValue(type);
  }
  int AsOrthodoxMoves(PieceType type, int moves) const {
    return moves * pieces[type - kKnight]->move_scale / 256;
  }

  std::array<const BetzaPiece*, 4> pieces;
};

}  // namespace tabiya
