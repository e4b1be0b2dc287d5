#include <iostream>

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "client/session.h"
#include "features/games/output/games.h"
#include "features/games/plan/spec.h"
#include "features/training/command/commands.h"
#include "features/training/loop/reading.h"
#include "proto/engine_name.h"
#include "proto/jobs.h"
#include "report/objects.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

struct Calibrate {
  std::optional<uint64_t> id, reference, hold_out = 2;
  std::string variant, format = "table";

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session,
                            Session::Open(where, IfAbsent::kFail));
    const Client client = session->client();
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, client.Get(static_cast<int64_t>(id.value_or(0))));
    const bool is_study = run.spec().has_study();
    if (!reference && !run.spec().has_selfplay() && !is_study)
      return Invalid("run ", run.run(),
                     " is not of self-play or a study; a run of evaluations needs --reference");
    if (IsOutside(run.spec().engine()))
      return Invalid("run ", run.run(),
                     " is of an outside engine, whose scores Tabiya does not calibrate");
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set,
                            RuleSetNamed(reference || is_study ? variant : RuleSetOf(run.spec())));
    const auto spacing = static_cast<int64_t>(*hold_out);
    TABIYA_ASSIGN_OR_RETURN(
        const Split<Outcomes> games,
        reference ? ReadForecasts(client, run.run(), static_cast<int64_t>(*reference), spacing)
                  : ReadOutcomes(client, run, rule_set, spacing));
    const Calibration fitted = games.training.Fit();
    const std::string line = rule_set.variant().name + " " + fitted.Text();
    const auto tenths = games.held_out.Compare(fitted);
    const double gap = Outcomes::CalibrationError(tenths);
    const double shipped_gap =
        Outcomes::CalibrationError(games.held_out.Compare(Calibration::Shipped(rule_set)));
    if (format != "table") {
      PrintObject(format, {{"run", run.run()},
                           {"rule_set", rule_set.name()},
                           {"games", is_study ? games.training.games() + games.held_out.games()
                                              : run.done()},
                           {"calibration", line},
                           {"gap", Rounded(gap)},
                           {"shipped_gap", Rounded(shipped_gap)}});
      return Exit::kDone;
    }
    std::cout << (reference  ? absl::StrCat("Searches against those of run ", *reference)
                  : is_study ? absl::StrCat("The study's games of ", rule_set.name())
                             : DescribeGames(run.spec()))
              << ", by " << run.spec().engine() << "\n\n";
    TextTable table({{"predicted", true}, {"actual", true}, {"held-out positions", true}});
    for (const Outcomes::Bin& tenth : tenths) {
      if (tenth.positions > 0)
        table.Add({Percent(tenth.predicted), Percent(tenth.actual), Grouped(tenth.positions)});
    }
    table.Flush();
    std::cout << absl::StrFormat("\nThe mean gap is %.1f points; with the shipped calibration, "
                                 "%.1f. The fitted one is:\n%s\n",
                                 100 * gap, 100 * shipped_gap, line);
    return Exit::kDone;
  }
};

}  // namespace

Command CalibrateCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand("calibrate",
                                   "Fit the chances of each result to the scores in a run of "
                                   "self-play, and check the shipped ones",
                                   "tabiya calibrate 3");
  const auto self = std::make_shared<Calibrate>();
  flags.Count("RUN", self->id, 1, INT64_MAX, "The run's id, from tabiya runs list");
  flags.Require("RUN");
  flags.Count("--reference", self->reference, 1, INT64_MAX,
              "If RUN is of evaluations: one of the same positions, by an engine whose chances are "
              "to be matched");
  flags.Text("--variant", self->variant, "RULE_SET",
             "Of those positions, or of a study's games; chess unless given");
  flags.Count("--hold-out", self->hold_out, 2, 1'000'000,
              "Keep one game in this many out of the fit");
  flags.Choice("--format", self->format, {"table", "json", "csv"}, "How to write the results");
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
