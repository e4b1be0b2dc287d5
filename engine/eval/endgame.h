// What counting terms get wrong when little is left: material that cannot win, and how to mate.
#pragma once

#include "engine/board/board.h"
#include "engine/eval/score.h"

namespace tabiya {

inline constexpr int kFullScale = 64;

// How much of its lead `leader` can expect to turn into a checkmate, out of kFullScale.
int WinningChances(const Board& board, Color leader);

// Whether the officers of `leader` can mate a bare king by force.
bool CanForceMate(const Board& board, Color leader);

// A bonus that grows as the king of `leader` nears the other and drives it to a fitting corner.
// Both kings must be on the board.
Score KingHunt(const Board& board, Color leader);

}  // namespace tabiya
