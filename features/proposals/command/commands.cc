#include "features/proposals/command/commands.h"

namespace tabiya {

Command ProposalsCommand(Flags& program, Where& where) {
  return GroupOf(
      program.Subcommand(
          "proposals",
          "Judge, screen, find and list start positions for Proposal Chess, and play its matches",
          "tabiya proposals judge examples/proposals.epd"),
      where,
      {JudgeProposalsCommand, ScreenProposalsCommand, FindProposalsCommand, ListProposalsCommand,
       MatchProposalsCommand},
      "write tabiya proposals judge, screen, find, list or match");
}

}  // namespace tabiya
