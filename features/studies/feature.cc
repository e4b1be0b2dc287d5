// Puts the parts of the feature together.
#include "client/feature.h"

#include <iostream>
#include <sstream>

#include "features/studies/command/commands.h"
#include "features/studies/kind.h"
#include "features/studies/output/cells.h"
#include "features/studies/output/games.h"
#include "features/studies/output/report.h"
#include "features/studies/service.h"

namespace tabiya::features::studies {
namespace {

Command StudyCommand(Flags& program, Where& where) {
  return GroupOf(
      program.Subcommand("study", "Measure how fair some rule sets are, and report on it",
                         "tabiya study run examples/studies/quick.toml"),
      where, {RunStudyCommand, ReportStudyCommand, ListStudiesCommand},
      "write tabiya study run, report or list");
}

std::string Describe(const v1::RunSpec& spec) {
  return absl::StrCat(spec.study().name(), ", seed ", spec.study().seed());
}

absl::Status PrintGames(const Client& client, const v1::Run& run, const std::string& format) {
  return PrintStudyGames(client, run, format, std::cout);
}

absl::StatusOr<std::string> Download(const Client& client, const v1::Run& run,
                                     const std::string& format) {
  if (!run.spec().has_study()) return Invalid("run ", run.run(), " is not a study");
  if (format == "html") {
    TABIYA_ASSIGN_OR_RETURN(const v1::Summary summary, client.Summarize(run.run()));
    return study::StudyReport(run, summary.study(), format);
  }
  std::ostringstream csv;
  TABIYA_RETURN_IF_ERROR(PrintStudyGames(client, run, format, csv));
  return csv.str();
}

}  // namespace

Feature Make() {
  return {.coordinator = {.kinds = {&StudyKind()}, .add_rpcs = AddStudiesRpcs},
          .commands = {StudyCommand},
          .outputs = {{.kind = "study",
                       .describe = Describe,
                       .records = PrintGames,
                       .summary = PrintStudySummary,
                       .add_keys = [](const v1::RunSpec& spec,
                                      Object& row) { row["study"] = spec.study().name(); }}},
          .explorer = {.downloads = {{"studies", Download}}}};
}

}  // namespace tabiya::features::studies
