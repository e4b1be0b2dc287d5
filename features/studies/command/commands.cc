#include "features/studies/command/commands.h"

namespace tabiya {

Command StudyCommand(Flags& program, Where& where) {
  return GroupOf(
      program.Subcommand("study", "Measure how fair some rule sets are, and report on it",
                         "tabiya study run examples/studies/quick.toml"),
      where, {RunStudyCommand, ReportStudyCommand, ListStudiesCommand},
      "write tabiya study run, report or list");
}

}  // namespace tabiya
