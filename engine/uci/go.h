// The arguments of UCI's `go`.
#pragma once

#include <span>
#include <string>

#include "engine/search/search.h"

namespace tabiya {

struct Go {
  SearchRequest request;
  bool until_stopped = false;
  int perft_depth = 0;
};

// Words that it does not know are passed over, as the protocol asks.
absl::StatusOr<Go> ParseGo(const Position& position, std::span<const std::string> words);

}  // namespace tabiya
