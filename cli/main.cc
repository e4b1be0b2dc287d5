#include <iostream>

#include "absl/synchronization/mutex.h"
#include "base/status.h"
#include "cli/commands/commands.h"
#include "cli/features.h"
#include "cli/logs.h"
#include "client/command.h"

namespace tabiya {
namespace {

absl::StatusOr<Exit> Run(int argc, const char* const* argv) {
  Flags program("tabiya",
                "Analysis and self-play for chess variants that set out to make the opening fair.",
                "Example:\n  tabiya proposals judge examples/proposals.epd\n\nEach command has its "
                "own --help.");
  Where where{AllFeatures()};
  where.Declare(program);
  std::vector<Command> commands;
  for (const Feature& feature : where.features) {
    for (const Declaration declare : feature.commands) commands.push_back(declare(program, where));
  }
  for (const Declaration declare :
       {ServeCommand, VariantsCommand, ShowCommand, PerftCommand, BenchCommand, UciCommand,
        RunsCommand, ExportCommand, CoordinatorCommand, WorkerCommand, WorkersCommand,
        TokensCommand, DoctorCommand, BackupCommand, RestoreCommand, DatabaseCommand,
        CompletionCommand}) {
    commands.push_back(declare(program, where));
  }
  TABIYA_ASSIGN_OR_RETURN(const bool go_on, program.Parse(argc, argv));
  for (const Command& command : commands) {
    if (go_on && command.flags.chosen()) return command.run();
  }
  return Exit::kDone;
}

Exit ExitFor(const absl::Status& status) {
  const bool users_fault = absl::IsInvalidArgument(status) || absl::IsNotFound(status) ||
                           absl::IsFailedPrecondition(status) || absl::IsUnauthenticated(status) ||
                           absl::IsPermissionDenied(status);
  return users_fault ? Exit::kBadUsage : Exit::kServiceFailed;
}

}  // namespace
}  // namespace tabiya

int main(int argc, char** argv) {
  // Debian builds Abseil with it on, and it makes every mutex take one global lock.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  tabiya::StartLog();
  absl::StatusOr<tabiya::Exit> exit = tabiya::Run(argc, argv);
  if (exit.ok() && !std::cout.flush())
    exit = absl::DataLossError("the output could not be written");
  if (exit.ok()) return static_cast<int>(*exit);
  tabiya::LogLastWords(tabiya::MessageOf(exit.status()));
  return static_cast<int>(tabiya::ExitFor(exit.status()));
}
