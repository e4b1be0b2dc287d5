// What the commands have in common. Each has a file in commands/.
#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "cli/flags.h"
#include "cli/where.h"

namespace tabiya {

enum class Exit : uint8_t {
  kDone = 0,
  kSomeRefused = 1,
  kBadUsage = 2,
  kServiceFailed = 3,
  kInterrupted = 130,
};

struct Command {
  Flags flags;
  std::function<absl::StatusOr<Exit>()> run;
};

// Declares a subcommand on the flags of its parent. They are parsed before `run` is called.
using Declaration = Command (*)(Flags& parent, Where& where);

// A command that is one of several actions. `usage` is the error if none is given.
Command GroupOf(Flags flags, Where& where, const std::vector<Declaration>& declarations,
                const std::string& usage);

Command AnnotateCommand(Flags& program, Where& where);
Command BackupCommand(Flags& program, Where& where);
Command BenchCommand(Flags& program, Where& where);
Command BookCommand(Flags& program, Where& where);
Command CalibrateCommand(Flags& program, Where& where);
Command CompletionCommand(Flags& program, Where& where);
Command CoordinatorCommand(Flags& program, Where& where);
Command DatabaseCommand(Flags& program, Where& where);
Command DoctorCommand(Flags& program, Where& where);
Command EvaluateCommand(Flags& program, Where& where);
Command ExportCommand(Flags& program, Where& where);
Command MatchCommand(Flags& program, Where& where);
Command NetsCommand(Flags& program, Where& where);
Command PerftCommand(Flags& program, Where& where);
Command ProposalsCommand(Flags& program, Where& where);
Command RestoreCommand(Flags& program, Where& where);
Command RunsCommand(Flags& program, Where& where);
Command SelfPlayCommand(Flags& program, Where& where);
Command ServeCommand(Flags& program, Where& where);
Command ShowCommand(Flags& program, Where& where);
Command StudyCommand(Flags& program, Where& where);
Command TokensCommand(Flags& program, Where& where);
Command TrainCommand(Flags& program, Where& where);
Command UciCommand(Flags& program, Where& where);
Command VariantsCommand(Flags& program, Where& where);
Command WorkerCommand(Flags& program, Where& where);
Command WorkersCommand(Flags& program, Where& where);

}  // namespace tabiya
