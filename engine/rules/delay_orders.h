// The state of Delay Chess, and what happens when its orders are delivered.
#pragma once

#include <algorithm>
#include <array>

#include "engine/rules/orthodox.h"

namespace tabiya {

inline constexpr int kLongestDelay = 3;
inline constexpr int kBlockTurns = 4;

struct Order {
  Step step = Step::None();  // Never en passant: that is settled on delivery.
  int due = 0;               // How many of its owner's turns end before it is delivered.
};

// The pieces that an order binds.
constexpr Bitboard PiecesBoundBy(Step order) {
  return Bit(order.from()) | (order.kind() == Step::kCastling ? Bit(order.to()) : 0);
}

// One side's waiting orders. It gives one a turn, and none waits past the longest delay.
class Orders {
 public:
  void Add(Order order) { orders_[size_++] = order; }
  template <typename Predicate>
  void RemoveIf(Predicate unwanted) {
    size_ = static_cast<int>(std::remove_if(begin(), end(), unwanted) - begin());
  }

  bool empty() const { return size_ == 0; }
  int CountDue() const { return static_cast<int>(std::ranges::count(*this, 0, &Order::due)); }
  Bitboard BoundPieces() const {
    Bitboard pieces = 0;
    for (const Order& order : *this) pieces |= PiecesBoundBy(order.step);
    return pieces;
  }

  Order* begin() { return orders_.data(); }
  Order* end() { return orders_.data() + size_; }
  const Order* begin() const { return orders_.data(); }
  const Order* end() const { return orders_.data() + size_; }

 private:
  std::array<Order, kLongestDelay + 1> orders_;
  int size_ = 0;
};

// board.en_passant holds squares that may be occupied for now: a delivery can empty one.
struct DelayState : BoardState {
  enum Part : uint8_t { kOrdering, kDelaying, kDelivering };

  std::array<Orders, 2> orders;
  Step ordered = Step::None();  // The order that awaits its delay.
  Part part = kOrdering;
  std::array<uint8_t, 2> spent{};         // Delay in this block of four move numbers.
  std::array<uint8_t, 2> special_wait{};  // Turns that end before the next special order.
  Bitboard skipped = 0;                   // By this turn's deliveries.

  bool HasKingFallen() const { return !MoreThanOne(board.Men(kKing)); }
  // Turns of either side that end before the order is delivered.
  int TurnsUntil(Color owner, const Order& order) const {
    return 2 * order.due + (owner == board.side ? 0 : 1);
  }
};

// Delivers the order of the side to move's piece on `origin`. With `walks`, the piece stops at
// whatever is in its way; otherwise it goes to its target and takes whatever stands there.
void Deliver(DelayState& state, Square origin, bool walks);

void EndDelayTurn(DelayState& state);

// Whether, with no further orders given, every order that is delivered before a king falls is
// orthodox at that moment, in whatever sequence those that are due together are delivered. The
// deliveries of the present turn are still to come.
bool StaysOrthodox(DelayState state);

// The squares whose pieces can matter to an order, unless it takes en passant.
inline Bitboard FootprintOf(Step order) {
  return Bit(order.from()) | Bit(order.to()) | Between(order.from(), order.to());
}

// Those of `skipped` that a pawn of the side to move attacks, with an enemy pawn just beyond.
inline Bitboard AttackedEnPassant(const Board& board, Bitboard skipped) {
  return skipped & RankSquares(board.side, 5) &
         PawnAttacks(board.side, board.Men(board.side, kPawn)) &
         Ahead(board.side, board.Men(~board.side, kPawn));
}

}  // namespace tabiya
