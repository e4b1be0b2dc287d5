// How open a king is in Delay Chess, where any attack on it may be carried out before it can move.
#pragma once

#include "engine/rules/delay_orders.h"

namespace tabiya {

struct Exposure {
  int able = 0;     // Free enemy officers that could attack it with one move.
  int ordered = 0;  // Those that have such an order waiting.

  static Exposure Of(const DelayState& state, Color color) {
    const Board& board = state.board;
    const Bitboard free_enemies = board.Men(~color) & ~state.orders[~color].BoundMen();
    Exposure exposure;
    for (PieceType type : kOfficers) {
      const Bitboard posts =
          OrthodoxArmy::Attacks(type, board.King(color), board.Occupied()) & ~board.Men(~color);
      for (Square from : SquaresOf(free_enemies & board.Men(type))) {
        exposure.able += (OrthodoxArmy::Attacks(type, from, board.Occupied()) & posts) != 0 ? 1 : 0;
      }
      for (const Order& order : state.orders[~color]) {
        exposure.ordered +=
            TypeOf(board.At(order.step.from())) == type && Has(posts, order.step.to()) ? 1 : 0;
      }
    }
    return exposure;
  }
};

}  // namespace tabiya
