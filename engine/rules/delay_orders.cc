#include "engine/rules/delay_orders.h"

namespace tabiya {
namespace {

bool TakesEnPassant(const Board& board, Step order) {
  return TypeOf(board.At(order.from())) == kPawn && FileOf(order.from()) != FileOf(order.to()) &&
         Has(BackedEnPassant(board, board.en_passant), order.to());
}

// Whether chess would allow the order now, if check did not exist.
bool IsOrthodox(const Board& board, Step order) {
  if ((Between(order.from(), order.to()) & board.Occupied()) != 0) return false;
  if (order.kind() == Step::kCastling) return true;
  if (TypeOf(board.At(order.from())) != kPawn) return !Has(board.Men(board.side), order.to());
  if (FileOf(order.from()) == FileOf(order.to())) return board.At(order.to()) == kNoPiece;
  return Has(board.Men(~board.side), order.to()) || TakesEnPassant(board, order);
}

// Short of the first friend on the piece's line, or on the first enemy.
Square EndOfWalk(const Board& board, Step order) {
  const auto nearest = [&](Bitboard squares) {
    return order.to() > order.from() ? First(squares) : Last(squares);
  };
  Square reached = order.from();
  for (Bitboard line = FootprintOf(order) ^ Bit(reached); line != 0; line ^= Bit(reached)) {
    if (Has(board.Men(board.side), nearest(line))) break;
    reached = nearest(line);
    if (Has(board.Men(~board.side), reached)) break;
  }
  return reached;
}

}  // namespace

void Deliver(DelayState& state, Square origin, bool walks) {
  Board& board = state.board;
  Orders& ours = state.orders[board.side];
  Step order =
      std::ranges::find_if(ours, [&](const Order& o) { return o.step.from() == origin; })->step;
  ours.RemoveIf([&](const Order& o) { return o.step == order; });
  if (order.kind() == Step::kCastling) {
    if (IsOrthodox(board, order)) board.Move(order);
    return;
  }
  if (walks) {
    const Square end = EndOfWalk(board, order);
    if (end == origin) return;
    order = Step(origin, end, order.kind(), order.piece());
  }
  Square taken = order.to();
  if (TakesEnPassant(board, order)) {
    order = Step(origin, order.to(), Step::kEnPassant);
    taken = Offset(taken, -Forward(board.side));
  }
  if (board.At(taken) != kNoPiece) {
    state.orders[ColorOf(board.At(taken))].RemoveIf(
        [&](const Order& o) { return Has(PiecesBoundBy(o.step), taken); });
  }
  state.skipped |= board.Move(order);
  if (board.en_passant != 0) board.en_passant = AttackedEnPassant(board, board.en_passant);
}

void EndDelayTurn(DelayState& state) {
  Board& board = state.board;
  const Color us = board.side;
  for (Order& order : state.orders[us]) --order.due;
  if (state.special_wait[us] > 0) --state.special_wait[us];
  if (board.move_number % kBlockTurns == 0) state.spent[us] = 0;
  state.part = DelayState::kOrdering;
  board.EndTurn();
  board.en_passant = AttackedEnPassant(board, std::exchange(state.skipped, 0));
}

bool StaysOrthodox(DelayState state) {
  while (!state.HasKingFallen() &&
         !(state.orders[kWhite].empty() && state.orders[kBlack].empty())) {
    const Orders& ours = state.orders[state.board.side];
    int due = ours.CountDue();
    if (due == 0) EndDelayTurn(state);
    for (const Order* order = ours.begin(); due > 0; ++order) {
      if (order->due != 0) continue;
      if (!IsOrthodox(state.board, order->step)) return false;
      // Each but the last is tried first on a copy; the last goes on in this state.
      if (--due == 0) {
        Deliver(state, order->step.from(), false);
        break;
      }
      DelayState other = state;
      Deliver(other, order->step.from(), false);
      if (!StaysOrthodox(other)) return false;
    }
  }
  return true;
}

}  // namespace tabiya
