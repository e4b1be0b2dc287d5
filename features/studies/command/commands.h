// The actions of `tabiya study`, a file each.
#pragma once

#include "client/command.h"

namespace tabiya {

Command ListStudiesCommand(Flags& study, Where& where);
Command ReportStudyCommand(Flags& study, Where& where);
Command RunStudyCommand(Flags& study, Where& where);

}  // namespace tabiya
