// A study's games, a record each.
#pragma once

#include <ostream>

#include "client/client.h"

namespace tabiya {

// Only json and csv go to `out`. They say nothing of the run, so equal studies give equal bytes.
absl::Status PrintStudyGames(const Client& client, const v1::Run& run, const std::string& format,
                             std::ostream& out);

}  // namespace tabiya
