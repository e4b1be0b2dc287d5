// The arguments of UCI's `go`.
#pragma once

#include <span>
#include <string>

#include "engine/search/search.h"

namespace tabiya {

struct Go {
  SearchRequest request;
  bool until_stopped = false;
  bool ponder = false;  // The request's limits hold from `ponderhit` on.
  int mate = 0;         // In at most this many turns, to end the search.
  int perft_depth = 0;
};

// Words that it does not know are passed over, as the protocol asks. `overhead` is the time that
// each move loses on its way to the clock.
absl::StatusOr<Go> ParseGo(const Position& position, std::span<const std::string> words,
                           std::chrono::milliseconds overhead = {});

}  // namespace tabiya
