// `tabiya evaluate`.
#pragma once

#include "client/command.h"

namespace tabiya {

Command EvaluateCommand(Flags& program, Where& where);

}  // namespace tabiya
