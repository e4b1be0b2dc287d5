// The commands that play games, a file each.
#pragma once

#include "client/command.h"

namespace tabiya {

Command SelfPlayCommand(Flags& program, Where& where);
Command MatchCommand(Flags& program, Where& where);

}  // namespace tabiya
