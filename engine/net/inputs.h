// The input features of a net: for each colour, planes of 64 inputs that are on or off. Each side
// views them from its own end of the board, with its king on the queen's wing, so mirrored
// positions look alike.
#pragma once

#include <algorithm>
#include <array>

#include "engine/board/board.h"

namespace tabiya {

// After the planes of the six piece types. Nets are stored in this order, as are the flags below.
enum Plane : uint8_t {
  kBoundPlane = kTypeCount,    // Pieces that may not move.
  kDuePlane,                   // Targets of orders due in this turn, the next, and later.
  kFlagPlane = kDuePlane + 3,  // Not squares, so the same from every perspective.
  kPlaneCount,
};

// The first bit of each flag. A number N is given by turning on the first N bits of its flag.
enum Flag : uint8_t {
  kPawnsInHand = 0,
  kOthersInHand = 8,  // Three bits for each type from the knight on.
  kMovesTwice = 24,
  kOnSecondMove = 25,
  kDoublePhase = 26,
  kHasDemanded = 27,
  kSpentDelay = 28,
  kSpecialWait = 32,
  kPlaceInBlock = 36,
  kEntrySquares = 40,
  kWeakerPiece = 48,  // A bit for each type that is defined as less, or more, than it is in chess.
  kStrongerPiece = 52,
  kKingAttacked = 56,
  kAbleToAttackKing = 57,
  kOrderedToAttackKing = 61,
};

constexpr Bitboard FlagBits(int first, int count) { return ((Bitboard{1} << count) - 1) << first; }
constexpr int HandFlag(PieceType type) {
  return type == kPawn ? kPawnsInHand : kOthersInHand + 3 * (type - kKnight);
}
constexpr int HandFlagWidth(PieceType type) { return type == kPawn ? 8 : 3; }

// The planes beyond the pieces.
struct VariantInputs {
  std::array<std::array<Bitboard, kPlaneCount - kTypeCount>, 2> planes{};
  int in_hand = 0;  // Of both colours.

  Bitboard& At(Color color, int plane) { return planes[color][plane - kTypeCount]; }
  Bitboard At(Color color, int plane) const { return planes[color][plane - kTypeCount]; }
  void SetFlag(Color color, int flag, int count) { At(color, kFlagPlane) |= FlagBits(flag, count); }
  void AddHand(const Board& board, Color color) {
    if (!board.HasHand(color)) return;
    for (PieceType type : kTypesByRank) {
      SetFlag(color, HandFlag(type), std::min(board.InHand(color, type), HandFlagWidth(type)));
      in_hand += board.InHand(color, type);
    }
  }
};

// A net has a row of weights for each input: the viewer's planes, then its opponent's.
inline constexpr int kRowsPerSide = kPlaneCount * 64;
inline constexpr int kRows = 2 * kRowsPerSide;

// A row as the other side sees it, if the two differ in their mirror and if not.
constexpr int OtherRow(int row, bool mirror) {
  const int turn = row % kRowsPerSide / 64 == kFlagPlane ? 0 : mirror ? 63 : 56;
  return (row + kRowsPerSide) % kRows ^ turn;
}
// It has an output bucket for each number of pieces and pawns, in fours.
inline constexpr int kOutputBuckets = 8;

inline int OutputBucketOf(const Board& board, int in_hand) {
  return std::clamp((Count(board.Occupied()) + in_hand - 1) / 4, 0, kOutputBuckets - 1);
}

struct Perspective {
  Color viewer;
  bool mirror;

  // With no king on the board, the pieces of some other type choose the wing.
  static Perspective Of(const Board& board, Color viewer) {
    return {viewer, board.HasKing(viewer) ? FileOf(board.King(viewer)) >= kFileE
                                          : PrefersMirror(board, viewer)};
  }

  int Row(Color color, int plane, Square input) const {
    const int seen = plane == kFlagPlane ? input : Symmetry{viewer == kBlack, mirror}(input);
    return (color == viewer ? 0 : kRowsPerSide) + plane * 64 + seen;
  }

  // Calls function(row) for each input that is on.
  template <typename Function>
  void ForEachRow(const Board& board, const VariantInputs& own, Function function) const {
    for (Square square : SquaresOf(board.Occupied()))
      function(Row(ColorOf(board.At(square)), TypeOf(board.At(square)), square));
    for (Color color : kColors) {
      for (int plane = kTypeCount; plane < kPlaneCount; ++plane) {
        for (Square input : SquaresOf(own.At(color, plane))) function(Row(color, plane, input));
      }
    }
  }

 private:
  static bool PrefersMirror(const Board& board, Color viewer);
};

}  // namespace tabiya
