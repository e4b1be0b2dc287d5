// The rules of a table, as pure functions. `now` is in milliseconds, and `seat` is 0 or 1.
#pragma once

#include "absl/status/statusor.h"
#include "tabiya/v1/tables.pb.h"

namespace tabiya {

absl::StatusOr<v1::Table> NewTable(v1::TableSettings settings, uint64_t seed);

// Ends the choosing, and games, whose time has run out.
void PassTime(v1::Table& table, int64_t now);
// Time must have passed up to `now`. A failure changes nothing.
absl::Status Apply(v1::Table& table, int seat, const v1::TableAction& action, int64_t now);

// Without what is hidden from that seat.
v1::Table SeenFrom(v1::Table table, int seat);

// On a board whose chooser has chosen or forfeited. After a forfeit the proposer counts as White.
v1::Colour ColourOf(const v1::Table& table, int board, int seat);

}  // namespace tabiya
