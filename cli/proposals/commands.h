// The subcommands of `proposals`. Each has a file here.
#pragma once

#include "cli/command.h"

namespace tabiya {

Command FindProposalsCommand(Flags& proposals, Where& where);
Command JudgeProposalsCommand(Flags& proposals, Where& where);
Command ListProposalsCommand(Flags& proposals, Where& where);
Command MatchProposalsCommand(Flags& proposals, Where& where);
Command ScreenProposalsCommand(Flags& proposals, Where& where);

}  // namespace tabiya
