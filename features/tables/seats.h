// Who sits where at a table, and what each may see. A seat is 0 or 1, and so is a board.
#pragma once

#include "engine/rules/position.h"
#include "tabiya/v1/tables.pb.h"

namespace tabiya {

inline constexpr int kSpectator = 2;

inline bool IsEngine(const v1::Table& table, int seat) {
  return table.settings().seats(seat).engine_nodes() != 0;
}
inline bool IsSingleGame(const v1::Table& table) { return !table.settings().rule_set().empty(); }
inline bool IsInPlayOrOver(const v1::Table& table) {
  return table.phase() == v1::Table::PHASE_PLAYING || table.phase() == v1::Table::PHASE_OVER;
}

// On a board whose chooser has chosen or forfeited. After a forfeit the proposer counts as White.
v1::Colour ColourOf(const v1::Table& table, int board, int seat);
int SeatOf(const v1::Table& table, int board, v1::Colour colour);

// What is left of an amount of time or nodes after the seat's odds on that board, and its bid.
uint64_t AfterOdds(const v1::Table& table, int board, int seat, uint64_t amount);
v1::Clock ClockOf(const v1::Table& table, int board, int seat);

Position PositionOn(const v1::Table& table, int board);
// Of a table that is over: 1 if the first seat has won, 0.5 for a tie, and 0.
double FirstScore(const v1::Table& table);

// Without what is hidden from that seat, or from a spectator.
v1::Table SeenFrom(v1::Table table, int seat);

}  // namespace tabiya
