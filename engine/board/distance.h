// How unlike two positions are.
#pragma once

#include "engine/board/board.h"

namespace tabiya {

// The squares on which two boards differ, with the colours and the wings exchanged if that makes
// them fewer.
int DistanceBetween(const Board& one, const Board& other);

}  // namespace tabiya
