#include "features/tables/seats.h"

#include "proto/jobs.h"

namespace tabiya {

v1::Colour ColourOf(const v1::Table& table, int board, int seat) {
  const bool chooser_is_white = table.boards(board).chooser_takes() == v1::COLOUR_WHITE;
  return chooser_is_white == (seat != board) ? v1::COLOUR_WHITE : v1::COLOUR_BLACK;
}

int SeatOf(const v1::Table& table, int board, v1::Colour colour) {
  return ColourOf(table, board, 0) == colour ? 0 : 1;
}

uint64_t AfterOdds(const v1::Table& table, int board, int seat, uint64_t amount) {
  constexpr uint64_t kPerCent = 100;
  const uint32_t role =
      seat == board ? table.settings().proposer_time() : table.settings().chooser_time();
  const uint64_t bid = table.bids().empty() ? kPerCent : table.bids(seat);
  const uint64_t left = amount * (role == 0 ? kPerCent : role) * bid / (kPerCent * kPerCent);
  return amount == 0 ? 0 : std::max<uint64_t>(left, 1);
}

v1::Clock ClockOf(const v1::Table& table, int board, int seat) {
  const v1::TableSettings::Seat& own = table.settings().seats(seat);
  v1::Clock clock = own.has_clock() ? own.clock() : table.settings().clock();
  clock.set_milliseconds(AfterOdds(table, board, seat, clock.milliseconds()));
  clock.set_increment_milliseconds(AfterOdds(table, board, seat, clock.increment_milliseconds()));
  clock.set_delay_milliseconds(AfterOdds(table, board, seat, clock.delay_milliseconds()));
  return clock;
}

Position PositionOn(const v1::Table& table, int board) {
  return Position::FromSteps(RuleSetNamed(table.settings().rule_set()).value(),
                             table.boards(board).fen(), table.boards(board).game().steps())
      .value();
}

double FirstScore(const v1::Table& table) {
  constexpr double kRounding = 1e-9;
  double lead = table.totals(0) - table.totals(1);
  if (std::abs(lead) < kRounding)
    lead = table.bids().empty() ? 0 : static_cast<double>(table.bids(1)) - table.bids(0);
  return lead == 0 ? 0.5 : lead > 0 ? 1 : 0;
}

v1::Table SeenFrom(v1::Table table, int seat) {
  table.set_seat(seat);
  if (table.phase() == v1::Table::PHASE_OVER) table.set_first_score(FirstScore(table));
  for (const int other : {0, 1}) {
    table.add_taken(IsEngine(table, other) || !table.key_hashes(other).empty());
    if (other == seat || IsSingleGame(table) || IsInPlayOrOver(table)) continue;
    if (table.phase() == v1::Table::PHASE_BIDDING) table.set_bids(other, 0);
    if (table.phase() != v1::Table::PHASE_CHOOSING) table.mutable_boards(other)->clear_fen();
    table.mutable_boards(1 - other)->clear_chooser_takes();
  }
  table.clear_seed();
  table.clear_key_hashes();
  return table;
}

}  // namespace tabiya
