// How a match stands, from its results alone.
#pragma once

#include <span>

#include "tabiya/v1/runs.pb.h"

namespace tabiya {

struct GameEnd {
  int64_t ordinal = 0;
  int white_points = 0;
  bool forfeited = false;  // On time.
  // Hashes of its start, and of that with its steps.
  int64_t start = 0;
  int64_t digest = 0;
};

// `results` are in order, and may have gaps. A test is looked at only after whole rounds with no
// gap before them, so its verdict does not depend on which games finished first. Pairs from one
// start are a cluster, and a test ends with no verdict once they only repeat.
v1::MatchSummary StandingOf(const v1::Match& match, std::span<const GameEnd> results);

}  // namespace tabiya
