#include <cmath>
#include <iostream>

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "client/follow.h"
#include "features/studies/command/commands.h"
#include "features/studies/command/cost.h"
#include "features/studies/command/file.h"
#include "features/studies/output/cells.h"
#include "features/studies/service.h"
#include "proto/engine_name.h"
#include "report/objects.h"
#include "report/text.h"

namespace tabiya {
namespace {

std::string TimeText(double seconds) {
  if (seconds < 100) return absl::StrFormat("%.0f s", std::ceil(seconds));
  if (seconds < 6000) return absl::StrFormat("%.0f min", seconds / 60);
  return absl::StrFormat("%.1f h", seconds / 3600);
}

struct RunStudy {
  std::string file;
  std::string engine;
  std::optional<uint64_t> seed;
  bool estimate = false;
  RunFlags run;

  absl::Status PrintCost(const Session& session, const v1::RunSpec& spec) const {
    TABIYA_ASSIGN_OR_RETURN(const v1::StudyCost cost,
                            session.client().Call(rpc::kEstimateStudy, spec));
    TABIYA_ASSIGN_OR_RETURN(const double seconds, study::SecondsFor(cost));
    int64_t games = 0;
    int64_t stored = 0;
    for (const v1::StudyCost::Part& part : cost.parts()) {
      games += part.games();
      stored += part.stored_games();
    }
    if (estimate && run.format != "table") {
      PrintObject(run.format, {{"games", games},
                               {"stored_games", stored},
                               {"cpu_seconds", std::llround(seconds)},
                               {"detectable_difference", Rounded(cost.detectable_difference())}});
      return absl::OkStatus();
    }
    std::string text =
        absl::StrCat("Up to ", Grouped(games), " games, of which ", Grouped(stored), " are stored");
    if (spec.study().pie_size() + spec.study().proposals_size() > 0)
      text += ", not counting those of pies and proposals";
    text += ".";
    if (stored < games)
      absl::StrAppend(&text, " The rest take about ", TimeText(seconds), " on one thread");
    if (const int threads = run.work.Threads(); stored < games && session.is_own() && threads > 1)
      absl::StrAppend(&text, ", or ", TimeText(seconds / threads), " on these ", threads);
    if (IsOutside(spec.engine())) text += ", if the engine searches as fast as Tabiya's";
    (estimate ? std::cout : std::cerr)
        << text << (stored < games ? ".\n" : "\n")
        << absl::StrFormat(
               "With %s games for a score, it can detect a difference of %.1f points between two, "
               "or less where games are drawn.\n",
               Grouped(cost.games_for_a_score()), 100 * cost.detectable_difference());
    return absl::OkStatus();
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(v1::RunSpec spec, study::ReadFile(file));
    if (!engine.empty()) spec.set_engine(engine);
    if (seed) spec.mutable_study()->set_seed(*seed);
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session,
                            Session::Open(where, IfAbsent::kCreate));
    TABIYA_RETURN_IF_ERROR(PrintCost(*session, spec));
    if (estimate) return Exit::kDone;
    return SubmitAndFollow(
        *session, run, spec, NoPositions, [&](const Client& client, const v1::Run& done) {
          TABIYA_RETURN_IF_ERROR(PrintStudySummary(client, done, run.format));
          std::cout.flush();
          std::cerr << "For every measure, with charts: tabiya study report " << done.run() << '\n';
          return absl::OkStatus();
        });
  }
};

}  // namespace

Command RunStudyCommand(Flags& study, Where& where) {
  Flags flags = study.Subcommand("run", "Play the games of a study file, and sum them up",
                                 "tabiya study run examples/studies/quick.toml");
  const auto self = std::make_shared<RunStudy>();
  flags.Text("FILE", self->file, "", "The study, in TOML");
  flags.Require("FILE");
  flags.Switch("--estimate", self->estimate, "Say what it would cost, and start nothing");
  flags.Count("--seed", self->seed, 0, INT64_MAX, "In place of the file's");
  flags.Text("--engine", self->engine, "NAME",
             "tabiya, tabiya:net=NET or an outside engine, in place of the file's");
  self->run.Declare(flags, {"table", "json", "csv"});
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
