// The commands that belong to no feature.
#pragma once

#include "client/command.h"

namespace tabiya {

Command BackupCommand(Flags& program, Where& where);
Command BenchCommand(Flags& program, Where& where);
Command CompletionCommand(Flags& program, Where& where);
Command CoordinatorCommand(Flags& program, Where& where);
Command DatabaseCommand(Flags& program, Where& where);
Command DoctorCommand(Flags& program, Where& where);
Command ExportCommand(Flags& program, Where& where);
Command PerftCommand(Flags& program, Where& where);
Command RestoreCommand(Flags& program, Where& where);
Command RunsCommand(Flags& program, Where& where);
Command ServeCommand(Flags& program, Where& where);
Command ShowCommand(Flags& program, Where& where);
Command TokensCommand(Flags& program, Where& where);
Command UciCommand(Flags& program, Where& where);
Command VariantsCommand(Flags& program, Where& where);
Command WorkerCommand(Flags& program, Where& where);
Command WorkersCommand(Flags& program, Where& where);

}  // namespace tabiya
