// A clock, as flags give it.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "tabiya/v1/jobs.pb.h"

namespace tabiya {

// SECONDS, SECONDS+INCREMENT or SECONDSdDELAY, as in 2+0.02 and 60d1.
absl::StatusOr<v1::Clock> ParseClock(const std::string& text);

}  // namespace tabiya
