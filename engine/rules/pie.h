// What can be offered under a pie rule.
#pragma once

#include <vector>

#include "engine/rules/position.h"

namespace tabiya {

// In Anti-PreChess, the positions after the side to move demands and the other places a piece or
// pawn.
std::vector<Position> PlacementsFrom(Position position);
// Those of the first turn, but for mirror images.
std::vector<Position> FirstPlacements(const RuleSet& rule_set);

}  // namespace tabiya
