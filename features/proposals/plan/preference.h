// What a search says about which colour to take.
#pragma once
#include "engine/rules/position.h"
#include "tabiya/v1/jobs.pb.h"

namespace tabiya {

// The colour that a search would take. At a score of zero, the side to move.
inline Color PreferredBy(const v1::Line& line, const Position& position) {
  const int score = line.has_mate() ? line.mate() : line.cp();
  if (score == 0) return position.board().side;
  return score > 0 ? kWhite : kBlack;
}

// How far a search is from calling the position level, in expected score.
inline double LeadOf(const v1::Line& line) { return std::abs(line.white_score() - 0.5); }

// Whether a quick search and a deep search prefer different colours, the latter by at least
// `least_lead`.
inline bool IsMisjudged(const v1::Line& quick, const v1::Line& deep, double least_lead) {
  constexpr double kMinPreference = 0.01;
  return (quick.white_score() > 0.5) != (deep.white_score() > 0.5) &&
         LeadOf(quick) >= kMinPreference && LeadOf(deep) >= least_lead;
}

}  // namespace tabiya
