// Submitted positions, between their messages and their rows.
#pragma once

#include "db/positions.h"
#include "engine/rules/position.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// A position that the rules or `admit` do not allow becomes a refused row. The request itself is
// wrong if its text is too long or holds a NUL.
absl::StatusOr<db::RunPosition> ToCheckedRow(
    const v1::InputPosition& message, int64_t ordinal,
    const std::function<absl::Status(const Position&)>& admit);

v1::InputPosition ToMessage(const db::RunPosition& row);

// A run's stored positions from `first` up to `end`.
absl::StatusOr<std::vector<v1::InputPosition>> ReadInput(db::Connection& connection, int64_t run,
                                                         int64_t first, int64_t end);

}  // namespace tabiya
