// How a match stands, from its results alone.
#pragma once

#include <span>

#include "tabiya/v1/runs.pb.h"

namespace tabiya {

struct GameEnd {
  int64_t ordinal = 0;
  int white_points = 0;
  bool forfeited = false;  // On time.
};

// `results` are in order, and may have gaps. A test is looked at only after whole rounds with no
// gap before them, so its verdict does not depend on which games finished first.
v1::MatchSummary StandingOf(const v1::Match& match, std::span<const GameEnd> results);

}  // namespace tabiya
