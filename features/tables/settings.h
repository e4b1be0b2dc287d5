// The limits on what a table or an event may be.
#pragma once

#include "absl/status/statusor.h"
#include "tabiya/v1/tables.pb.h"

namespace tabiya {

absl::Status CheckSettings(const v1::TableSettings& settings);

// Checks its limits, and notes what each proposal breaks.
absl::StatusOr<v1::Event> Screened(v1::Event event);

}  // namespace tabiya
