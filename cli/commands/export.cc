#include <iostream>

#include "cli/output/records.h"
#include "cli/output/runs.h"
#include "cli/output/summary.h"
#include "cli/service.h"
#include "engine/eval/score.h"
#include "engine/status.h"
#include "proto/games.h"

namespace tabiya {
namespace {

struct Export {
  std::optional<uint64_t> id, every, within;
  std::string format = "table";
  bool summary = false;

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Service> service, Service::Open(where));
    const Client client(service->link());
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, client.Get(static_cast<int64_t>(id.value_or(0))));
    if (run.done() < run.total())
      std::cerr << "warning: only " << DoneOfTotal(run) << " are done\n";
    if (summary && (format == "epd" || format == "pgn"))
      return Invalid("a summary is a table, json or csv");
    if (every || within) {
      if (format != "epd" || !PlaysGames(run.spec()))
        return Invalid("--every and --within go with --format epd and a run of games");
      TABIYA_RETURN_IF_ERROR(
          PrintRecordsWith(client, run,
                           *MakePositionPrinter(run, static_cast<int>(every.value_or(1)),
                                                static_cast<int>(within.value_or(kWin)))));
      return Exit::kDone;
    }
    TABIYA_RETURN_IF_ERROR((summary ? PrintSummary : PrintRecords)(client, run, format));
    return Exit::kDone;
  }
};

}  // namespace

Command ExportCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand("export", "Write the records of a run",
                                   "tabiya export 1 --format csv > run.csv");
  const auto self = std::make_shared<Export>();
  flags.Count("RUN", self->id, 1, INT64_MAX, "The run's id, from tabiya runs list");
  flags.Require("RUN");
  flags.Choice("--format", self->format, {"table", "json", "csv", "epd", "pgn"},
               "How to write them");
  flags.Switch("--summary", self->summary, "Sum up the games instead of listing them");
  flags.Count("--every", self->every, 1, 10'000,
              "With epd: one turn in this many of each game, not just its end");
  flags.Count("--within", self->within, 0, kWin,
              "With epd: only turns that were scored within this many centipawns of level");
  where.Declare(flags);
  flags.Tolerate({"--threads"});
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
