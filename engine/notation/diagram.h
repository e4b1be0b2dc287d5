// A state drawn in plain text.
#pragma once

#include <string>

#include "engine/rules/position.h"

namespace tabiya {

// The board from White's side, then the hands and the variant's own state.
std::string Diagram(const Position& position);

}  // namespace tabiya
