// What every variant's state holds: pieces, hands, rights and counters. A board is small enough to
// copy at each step (copy-make), which is why nothing here has an undo.
#pragma once

#include <array>
#include <cstdint>

#include "base/random.h"
#include "engine/board/attacks.h"
#include "engine/board/step.h"

namespace tabiya {

inline constexpr auto kZobristKeys = [] {
  std::array<BySquare<uint64_t>, 14> keys{};
  Random random(1);
  for (BySquare<uint64_t>& by_square : keys) {
    for (uint64_t& key : by_square) key = random.Next();
  }
  return keys;
}();

// Where castling leaves the king and the rook.
constexpr Square CastledKing(Step castling) {
  return MakeSquare(castling.to() > castling.from() ? kFileG : kFileC, RankOf(castling.from()));
}
constexpr Square CastledRook(Step castling) {
  return MakeSquare(castling.to() > castling.from() ? kFileF : kFileD, RankOf(castling.from()));
}

class Board {
 public:
  static constexpr int kMaxInHand = 15;  // Of one type and colour.

  Board() { mailbox_.fill(kNoPiece); }

  Piece At(Square square) const { return mailbox_[square]; }
  Bitboard Occupied() const { return by_color_[kWhite] | by_color_[kBlack]; }
  // Pieces and pawns.
  Bitboard Men(Color color) const { return by_color_[color]; }
  Bitboard Men(PieceType type) const { return by_type_[type]; }
  Bitboard Men(Color color, PieceType type) const { return by_color_[color] & by_type_[type]; }
  Bitboard DiagonalSliders() const { return by_type_[kBishop] | by_type_[kQueen]; }
  Bitboard StraightSliders() const { return by_type_[kRook] | by_type_[kQueen]; }
  bool HasKing(Color color) const { return Men(color, kKing) != 0; }
  Square King(Color color) const { return First(Men(color, kKing)); }

  int InHand(Color color, PieceType type) const { return hands_[color] >> (4 * type) & 15; }
  bool HasHand(Color color) const { return hands_[color] != 0; }
  bool HasHands() const { return (hands_[kWhite] | hands_[kBlack]) != 0; }

  // The type that a step captures, or kNoType.
  PieceType Victim(Step step) const {
    if (step.kind() == Step::kEnPassant) return kPawn;
    if (step.kind() == Step::kCastling || step.kind() > Step::kEntry) return kNoType;
    return TypeOf(mailbox_[step.to()]);
  }

  // Turns played before this one.
  int TurnIndex() const { return 2 * (move_number - 1) + side; }

  // The Zobrist key of everything but the counters. `extra` is up to 32 bits of a variant's own
  // state.
  uint64_t Key(uint32_t extra = 0) const {
    const uint64_t rights = (castling_rooks & 0xFF) | castling_rooks >> 48;
    const uint64_t passant = SkippedFiles(en_passant);
    return piece_key_ ^ Mix(rights | passant << 16 | uint64_t{side} << 24 | uint64_t{extra} << 32);
  }

  void Put(Piece piece, Square square) {
    Toggle(piece, Bit(square));
    mailbox_[square] = piece;
    piece_key_ ^= kZobristKeys[piece][square];
  }
  void Remove(Square square) {
    const Piece piece = mailbox_[square];
    Toggle(piece, Bit(square));
    mailbox_[square] = kNoPiece;
    piece_key_ ^= kZobristKeys[piece][square];
  }
  // `count` may be negative.
  void AddToHand(Color color, PieceType type, int count) {
    piece_key_ ^= HandKey(color);
    hands_[color] += count * (1 << (4 * type));
    piece_key_ ^= HandKey(color);
  }

  // Moves a piece of the side to move, taking whatever stands on its target. Keeps the castling
  // rights and resets the clock; returns the square that a double step skipped, if any.
  Bitboard Move(Step step);
  // Brings a piece of the side to move from hand, and resets the clock.
  void Drop(PieceType type, Square square) {
    AddToHand(side, type, -1);
    Put(MakePiece(side, type), square);
    clock = 0;
  }
  // Gives the other side the move, with no en-passant square.
  void EndTurn() {
    move_number += side;
    side = ~side;
    en_passant = 0;
  }

  // The mirrored board. Its hash is computed from scratch.
  Board Transformed(Symmetry symmetry) const;

  bool operator==(const Board&) const = default;

  Bitboard castling_rooks = 0;
  Bitboard en_passant = 0;  // Only squares on which the rules could allow a capture.
  Bitboard checkers = 0;    // Of the king of the side to move; the variant keeps it current.
  int32_t move_number = 1;
  int16_t clock = 0;    // Turns since a capture, a pawn move or a piece from hand.
  Color side = kWhite;  // Whose turn it is, which is not always who acts.

 private:
  void Toggle(Piece piece, Bitboard squares) {
    by_type_[TypeOf(piece)] ^= squares;
    by_color_[ColorOf(piece)] ^= squares;
  }
  uint64_t HandKey(Color color) const { return Mix(hands_[color] * kZobristKeys[kNoPiece][color]); }

  std::array<Bitboard, kTypeCount> by_type_{};
  std::array<Bitboard, 2> by_color_{};
  uint64_t piece_key_ = 0;
  std::array<uint32_t, 2> hands_{};  // Four bits a type.
  BySquare<Piece> mailbox_{};
};

inline Bitboard Board::Move(Step step) {
  const Square from = step.from();
  const Square to = step.to();
  Piece piece = mailbox_[from];
  castling_rooks &=
      TypeOf(piece) == kKing ? ~(RankSquares(side, 0) | Bit(to)) : ~(Bit(from) | Bit(to));
  Remove(from);
  if (step.kind() == Step::kCastling) {
    Remove(to);
    Put(piece, CastledKing(step));
    Put(MakePiece(side, kRook), CastledRook(step));
    return 0;
  }
  if (mailbox_[to] != kNoPiece) {
    Remove(to);
    clock = 0;
  }
  Bitboard skipped = 0;
  if (TypeOf(piece) == kPawn) {
    clock = 0;
    if ((from ^ to) == 16) skipped = Bit(Offset(from, Forward(side)));
    if (step.kind() == Step::kEnPassant) Remove(Offset(to, -Forward(side)));
    if (step.kind() == Step::kPromotion) piece = MakePiece(side, step.piece());
  }
  Put(piece, to);
  return skipped;
}

// What players count each type as.
inline constexpr std::array<int, kTypeCount> kPointsOf = {1, 3, 3, 5, 9, 0};

// In those points.
inline int NonPawnMaterial(const Board& board, Color color) {
  int points = 0;
  for (const PieceType type : {kKnight, kBishop, kRook, kQueen})
    points += kPointsOf[type] * Count(board.Men(color, type));
  return points;
}

}  // namespace tabiya
