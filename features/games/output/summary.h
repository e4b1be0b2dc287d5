// The summary of a run's games, on standard output.
#pragma once

#include <string>

#include "client/client.h"

namespace tabiya {

// `format` is table, json or csv.
absl::Status PrintGamesSummary(const Client& client, const v1::Run& run, const std::string& format);

}  // namespace tabiya
