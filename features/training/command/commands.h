// The commands on nets, a file each.
#pragma once

#include "client/command.h"

namespace tabiya {

Command TrainCommand(Flags& program, Where& where);
Command SamplesCommand(Flags& program, Where& where);
Command NetsCommand(Flags& program, Where& where);
Command CalibrateCommand(Flags& program, Where& where);

}  // namespace tabiya
