// What counting terms get wrong when little is left: material that cannot win, and how to mate.
#pragma once

#include "engine/board/board.h"
#include "engine/eval/score.h"

namespace tabiya {

inline constexpr int kScaleFactorNormal = 64;

// The endgame scale factor: how much of its lead `leader` can expect to turn into a checkmate, out
// of kScaleFactorNormal.
int ScaleFactor(const Board& board, Color leader);

// Whether the pieces of `leader` can mate a bare king by force.
bool CanForceMate(const Board& board, Color leader);

// Mop-up evaluation: a bonus that grows as the king of `leader` nears the other and drives it to a
// fitting corner. Both kings must be on the board.
Score MopUpBonus(const Board& board, Color leader);

}  // namespace tabiya
