#include "cli/proposals/commands.h"
#include "engine/status.h"

namespace tabiya {

Command ProposalsCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand(
      "proposals",
      "Judge, screen, find and list start positions for Proposal Chess, and play its matches",
      "tabiya proposals judge examples/proposals.epd");
  std::vector<Command> actions;
  for (const auto declare : {JudgeProposalsCommand, ScreenProposalsCommand, FindProposalsCommand,
                             ListProposalsCommand, MatchProposalsCommand}) {
    actions.push_back(declare(flags, where));
  }
  return {flags, [actions]() -> absl::StatusOr<Exit> {
            for (const Command& action : actions) {
              if (action.flags.chosen()) return action.run();
            }
            return Invalid("write tabiya proposals judge, screen, find, list or match");
          }};
}

}  // namespace tabiya
