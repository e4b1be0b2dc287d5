// A tuning run on standard output. A format is table, json or csv.
#pragma once

#include "client/client.h"

namespace tabiya {

// What a run was asked to do, in a line.
std::string DescribeTune(const v1::RunSpec& spec);

// The values after each round.
absl::Status PrintTuneRounds(const Client& client, const v1::Run& run, const std::string& format);
// The latest values, and the engine that has them.
absl::Status PrintTuned(const Client& client, const v1::Run& run, const std::string& format);

}  // namespace tabiya
