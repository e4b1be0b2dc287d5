// Counting sequences of steps, to check the rules. It uses the search's generator and no table.
#pragma once

#include <cstdint>

#include "engine/rules/position.h"

namespace tabiya {

// Each outcome of chance is one step. Dead positions, fifty moves and repetitions are ignored.
uint64_t Perft(const Position& position, int depth);

}  // namespace tabiya
