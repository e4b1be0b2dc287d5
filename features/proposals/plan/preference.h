// How proposals are played out and looked at, wherever that is done.
#pragma once

#include "coordinator/planning/inquiry.h"

namespace tabiya {

// The colour that a search would take. Between equals it takes the move.
Color PreferredBy(const v1::Line& line, const Position& position);
// How far a search is from calling the position level, in expected score.
inline double LeadOf(const v1::Line& line) { return std::abs(line.white_score() - 0.5); }

// Whether a quick search and a deep search prefer different colours, the latter by at least
// `least_lead`.
bool IsMisjudged(const v1::Line& quick, const v1::Line& deep, double least_lead);

}  // namespace tabiya
