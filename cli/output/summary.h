// The summary of a run's games, on standard output.
#pragma once

#include <string>

#include "cli/client.h"

namespace tabiya {

// Below this share of distinct games, the score says more of a few lines than of the game.
inline constexpr double kEnoughDistinct = 0.9;

// `format` is table, json or csv.
absl::Status PrintSummary(const Client& client, const v1::Run& run, const std::string& format);

}  // namespace tabiya
