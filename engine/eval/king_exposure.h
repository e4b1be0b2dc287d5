// How open a king is in Delay Chess, where any attack on it may be carried out before it can move.
#pragma once

#include "engine/rules/delay_orders.h"

namespace tabiya {

struct KingExposure {
  int potential =
      0;  // Free enemy knights, bishops, rooks and queens that could attack it with one move.
  int ordered = 0;  // Those that have such an order waiting.

  static KingExposure Of(const DelayState& state, Color color) {
    const Board& board = state.board;
    const Bitboard free_enemies = board.Men(~color) & ~state.orders[~color].BoundPieces();
    KingExposure exposure;
    for (PieceType type : kMinorsAndMajors) {
      const Bitboard check_squares =
          OrthodoxArmy::Attacks(type, board.King(color), board.Occupied()) & ~board.Men(~color);
      for (Square from : SquaresOf(free_enemies & board.Men(type))) {
        exposure.potential +=
            (OrthodoxArmy::Attacks(type, from, board.Occupied()) & check_squares) != 0 ? 1 : 0;
      }
      for (const Order& order : state.orders[~color]) {
        exposure.ordered +=
            TypeOf(board.At(order.step.from())) == type && Has(check_squares, order.step.to()) ? 1
                                                                                               : 0;
      }
    }
    return exposure;
  }
};

}  // namespace tabiya
