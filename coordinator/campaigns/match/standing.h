// How a match stands, from its results alone.
#pragma once

#include <span>

#include "db/games.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// `results` are in order, and may have gaps. A test is looked at only after whole rounds with no
// gap before them, so its verdict does not depend on which games finished first.
v1::MatchSummary StandingOf(const v1::Match& match, std::span<const db::GameEnd> results);

}  // namespace tabiya
