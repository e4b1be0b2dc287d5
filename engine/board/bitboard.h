// Sets of squares.
#pragma once

#include <bit>
#include <cstdint>

#include "engine/board/types.h"

namespace tabiya {

using Bitboard = uint64_t;

inline constexpr Bitboard kEverySquare = ~Bitboard{0};
inline constexpr Bitboard kDarkSquares = 0xAA55AA55AA55AA55;

constexpr Bitboard Bit(Square square) { return Bitboard{1} << square; }
constexpr Bitboard FileSquares(int file) { return Bitboard{0x0101010101010101} << file; }
constexpr Bitboard RankSquares(int rank) { return Bitboard{0xFF} << (8 * rank); }
constexpr Bitboard RankSquares(Color color, int rank) {
  return RankSquares(RelativeRank(color, rank));
}

constexpr bool Has(Bitboard squares, Square square) { return (squares >> square & 1) != 0; }
constexpr bool MoreThanOne(Bitboard squares) { return (squares & (squares - 1)) != 0; }
constexpr int Count(Bitboard squares) { return std::popcount(squares); }
// First and Last need a set that is not empty.
constexpr Square First(Bitboard squares) { return static_cast<Square>(__builtin_ctzll(squares)); }
constexpr Square Last(Bitboard squares) {
  return static_cast<Square>(63 ^ __builtin_clzll(squares));
}

constexpr Bitboard Ahead(Color color, Bitboard squares) {
  return color == kWhite ? squares << 8 : squares >> 8;
}
constexpr Bitboard East(Bitboard squares) { return (squares & ~FileSquares(kFileH)) << 1; }
constexpr Bitboard West(Bitboard squares) { return (squares & ~FileSquares(kFileA)) >> 1; }
constexpr Bitboard Beside(Bitboard squares) { return East(squares) | West(squares); }
constexpr Bitboard PawnAttacks(Color color, Bitboard pawns) { return Beside(Ahead(color, pawns)); }

// Every square in front of one of `squares`, on its file.
constexpr Bitboard FrontSpan(Color color, Bitboard squares) {
  squares = Ahead(color, squares);
  for (int shift = 8; shift <= 32; shift *= 2) {
    squares |= color == kWhite ? squares << shift : squares >> shift;
  }
  return squares;
}

// for (Square square : SquaresOf(set)) visits a1 first.
class SquaresOf {
 public:
  explicit constexpr SquaresOf(Bitboard squares) : squares_(squares) {}
  constexpr SquaresOf begin() const { return *this; }
  static constexpr SquaresOf end() { return SquaresOf(0); }
  constexpr Square operator*() const { return First(squares_); }
  constexpr void operator++() { squares_ &= squares_ - 1; }
  bool operator==(const SquaresOf&) const = default;

 private:
  Bitboard squares_;
};

constexpr Bitboard Transformed(Bitboard squares, Symmetry symmetry) {
  Bitboard result = 0;
  for (Square square : SquaresOf(squares)) result |= Bit(symmetry(square));
  return result;
}

constexpr bool OnOneColour(Bitboard squares) {
  return (squares & kDarkSquares) == 0 || (squares & ~kDarkSquares) == 0;
}

// The files of squares that double steps skipped, as eight bits for a key.
constexpr uint32_t SkippedFiles(Bitboard skipped) {
  return static_cast<uint32_t>((skipped >> 16 | skipped >> 24 | skipped >> 32 | skipped >> 40) &
                               0xFF);
}

}  // namespace tabiya
