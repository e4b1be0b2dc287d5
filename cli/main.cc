#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <iostream>

#include "cli/command.h"
#include "cli/output/text.h"
#include "engine/status.h"

namespace tabiya {
namespace {

absl::StatusOr<Exit> Run(int argc, const char* const* argv) {
  Flags program("tabiya",
                "Analysis and self-play for chess variants that set out to make the opening fair.",
                "Example:\n  tabiya proposals judge examples/proposals.epd\n\nEach command has its "
                "own --help.");
  Where where;
  where.Declare(program);
  std::vector<Command> commands;
  for (const auto declare :
       {ProposalsCommand, BookCommand,   StudyCommand,       AnnotateCommand, EvaluateCommand,
        SelfPlayCommand,  MatchCommand,  TrainCommand,       NetsCommand,     CalibrateCommand,
        VariantsCommand,  ShowCommand,   PerftCommand,       BenchCommand,    UciCommand,
        RunsCommand,      ExportCommand, CoordinatorCommand, WorkerCommand,   DatabaseCommand}) {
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
                           absl::IsFailedPrecondition(status);
  return users_fault ? Exit::kBadUsage : Exit::kServiceFailed;
}

}  // namespace
}  // namespace tabiya

int main(int argc, char** argv) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("tabiya"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S %l: %v");
  spdlog::set_level(spdlog::level::warn);
  absl::StatusOr<tabiya::Exit> exit = tabiya::Run(argc, argv);
  if (exit.ok() && !std::cout.flush())
    exit = absl::DataLossError("the output could not be written");
  if (exit.ok()) return static_cast<int>(*exit);
  std::cerr << "tabiya: " << tabiya::Printable(exit.status().message(), /*keep_lines=*/true)
            << '\n';
  return static_cast<int>(tabiya::ExitFor(exit.status()));
}
