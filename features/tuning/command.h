// `tabiya tune`.
#pragma once

#include "client/command.h"

namespace tabiya {

Command TuneCommand(Flags& program, Where& where);

}  // namespace tabiya
