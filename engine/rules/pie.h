// What can be offered under a pie rule.
#pragma once

#include <vector>

#include "engine/rules/position.h"

namespace tabiya {

inline bool OffersPlacements(const RuleSet& rule_set) {
  return rule_set.variant().name == "antiprechess";
}

// In Anti-PreChess, the positions after the side to move demands and the other places a piece or
// pawn.
std::vector<Position> PlacementsFrom(Position position);

// The positions that the simple pie can offer, but for mirror images: those after White's first
// turn, or as much of it as White chooses. In Anti-PreChess that turn is a placement.
std::vector<Position> FirstOffers(const RuleSet& rule_set);

}  // namespace tabiya
