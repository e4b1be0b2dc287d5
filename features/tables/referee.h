// The rules of a table, as pure functions. `now` is in milliseconds.
#pragma once

#include "absl/status/statusor.h"
#include "features/tables/seats.h"

namespace tabiya {

absl::StatusOr<v1::Table> NewTable(v1::TableSettings settings, uint64_t seed);

// Fails unless the seat is free, or is that key's.
absl::Status TakeSeat(v1::Table& table, int seat, const std::string& key_hash, int64_t now);

// Takes the time from `since` to `now` off nobody's clock.
void ExcuseTime(v1::Table& table, int64_t since, int64_t now);
// Ends the choosing, and games, whose time has run out.
void PassTime(v1::Table& table, int64_t now);
// Time must have passed up to `now`. A failure changes nothing.
absl::Status Apply(v1::Table& table, int seat, const v1::TableAction& action, int64_t now);

}  // namespace tabiya
