// Counting sequences of steps, to check the rules. It uses the search's generator and no table.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "engine/rules/position.h"

namespace tabiya {

// Each outcome of chance is one step. Dead positions, fifty moves and repetitions are ignored.
uint64_t Perft(const Position& position, int depth);

// The same for each first step, by its text. `depth` is at least 1.
std::map<std::string, uint64_t> PerftByStep(Position position, int depth);

}  // namespace tabiya
