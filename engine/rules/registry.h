// Every variant that Tabiya plays. Naming a game here gives it search, notation, the commands and
// the shared tests.
#pragma once

#include <variant>

#include "engine/rules/antiprechess.h"
#include "engine/rules/balanced.h"
#include "engine/rules/chess.h"
#include "engine/rules/chessplus.h"
#include "engine/rules/delay.h"
#include "engine/rules/marseillais.h"
#include "engine/rules/prechess.h"

namespace tabiya {

template <Game... Games>
using OneOf = std::variant<Games...>;

using AnyGame = OneOf<Chess,         //
                      Chess960,      //
                      PreChess,      //
                      ChessPlus,     //
                      AntiPreChess,  //
                      Marseillais,   //
                      Balanced,      //
                      Delay>;

}  // namespace tabiya
