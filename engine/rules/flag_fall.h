// The result when a player runs out of time.
#pragma once

#include "engine/rules/position.h"

namespace tabiya {

// White's points: a loss for `flagged`, or a draw if no series of steps lets the opponent win. That
// is known from the material, or from trying every step where few positions are left, as behind
// locked pawns.
int PointsAtFlagFall(const Position& position, Color flagged);

}  // namespace tabiya
