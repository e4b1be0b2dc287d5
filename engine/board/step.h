// One step of any variant, in 24 bits, and a list of steps that never allocates.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <string>

#include "engine/board/types.h"

namespace tabiya {

class Step {
 public:
  enum Kind : uint8_t {
    kMove,
    kEnPassant,
    kCastling,   // The king takes its own rook.
    kPromotion,  // To piece().
    kDrop,       // piece() comes from hand to from(), which is also to().
    kEntry,      // piece() comes from hand to from(), and the pawn before it goes to to().
    kDelivery,   // The waiting order of the piece on from() is delivered next.
    kDelay,      // Of detail() turns.
    kDemand,
    kPass,
  };

  // Leaves the step unset, so that a StepList costs nothing to make. Step{} is None().
  Step() = default;
  constexpr Step(Square from, Square to, Kind kind = kMove, PieceType piece = kPawn)
      : bits_(to | from << 6 | piece << 12 | kind << 15) {}
  explicit constexpr Step(Kind kind) : bits_(kind << 15) {}

  static constexpr Step None() { return Step(kMove); }
  static constexpr Step Drop(PieceType piece, Square on) { return {on, on, kDrop, piece}; }
  static constexpr Step FromBits(uint32_t bits) {
    Step step = None();
    step.bits_ = bits;
    return step;
  }

  constexpr Square to() const { return static_cast<Square>(bits_ & 63); }
  constexpr Square from() const { return static_cast<Square>(bits_ >> 6 & 63); }
  constexpr PieceType piece() const { return static_cast<PieceType>(bits_ >> 12 & 7); }
  constexpr Kind kind() const { return static_cast<Kind>(bits_ >> 15 & 15); }
  // A number from 0 to 31 whose meaning belongs to the variant.
  constexpr int detail() const { return static_cast<int>(bits_ >> 19); }
  constexpr uint32_t bits() const { return bits_; }

  constexpr Step WithDetail(int detail) const { return FromBits((bits_ & 0x7FFFF) | detail << 19); }

  // Whether a piece already on the board moves from from().
  constexpr bool IsMove() const { return kind() <= kPromotion; }
  constexpr bool IsFromHand() const { return kind() == kDrop || kind() == kEntry; }

  constexpr Step Transformed(Symmetry symmetry) const {
    if (kind() > kDelivery) return *this;
    return Step(symmetry(from()), symmetry(to()), kind(), piece()).WithDetail(detail());
  }

  bool operator==(const Step&) const = default;

 private:
  uint32_t bits_;
};

// The step in coordinates, without what its detail adds: e2e4, e7e8q, N@g1,g2g4, +2.
std::string CoordinateText(Step step, bool king_takes_rook = false);

// Steps in coordinates, as they read in a mirrored position.
std::string TransformedText(std::string steps, Symmetry symmetry);

class StepList {
 public:
  // Pieces of any movement have at most 32 * 32 moves, and 22 promotions have 32 forms each.
  static constexpr int kCapacity = 32 * 32 + 22 * 32 + 64;

  void Add(Step step) {
    assert(size_ < kCapacity);
    steps_[size_++] = step;
  }
  // Drops the steps from index `first` on that `unwanted` holds for.
  template <typename Predicate>
  void RemoveIf(int first, Predicate unwanted) {
    size_ = std::remove_if(begin() + first, end(), unwanted) - begin();
  }
  void Clear() { size_ = 0; }

  bool Contains(Step step) const { return std::find(begin(), end(), step) != end(); }
  int size() const { return static_cast<int>(size_); }
  bool empty() const { return size_ == 0; }
  Step& operator[](int index) { return steps_[index]; }
  Step operator[](int index) const { return steps_[index]; }
  Step* begin() { return steps_.data(); }
  Step* end() { return steps_.data() + size_; }
  const Step* begin() const { return steps_.data(); }
  const Step* end() const { return steps_.data() + size_; }

 private:
  // Not 32 bits wide, so that the compiler knows that writing a step cannot change it.
  uint16_t size_ = 0;
  std::array<Step, kCapacity> steps_;
};

}  // namespace tabiya
