// Searched positions on standard output.
#pragma once

#include "client/client.h"

namespace tabiya {

// `format` is table, json, csv, epd or pgn.
absl::Status PrintEvaluations(const Client& client, const v1::Run& run, const std::string& format);

}  // namespace tabiya
