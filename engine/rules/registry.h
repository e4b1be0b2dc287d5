// Every variant that Tabiya plays. Naming a game here gives it search, notation, the commands and
// the shared tests.
#pragma once

#include <variant>

#include "engine/rules/chess.h"

namespace tabiya {

template <Game... Games>
using OneOf = std::variant<Games...>;

using AnyGame = OneOf<Chess,  //
                      Chess960>;

}  // namespace tabiya
