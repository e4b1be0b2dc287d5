// `tabiya study`, and its actions, a file each.
#pragma once

#include "client/command.h"

namespace tabiya {

Command StudyCommand(Flags& program, Where& where);

Command ListStudiesCommand(Flags& study, Where& where);
Command ReportStudyCommand(Flags& study, Where& where);
Command RunStudyCommand(Flags& study, Where& where);

}  // namespace tabiya
