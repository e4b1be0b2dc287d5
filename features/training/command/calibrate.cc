#include <iostream>

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "client/session.h"
#include "features/games/output/games.h"
#include "features/games/plan/spec.h"
#include "features/training/command/commands.h"
#include "features/training/loop/reading.h"
#include "report/objects.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

struct Calibrate {
  std::optional<uint64_t> id, hold_out = 2;
  std::string format = "table";

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session, Session::Open(where));
    const Client client = session->client();
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, client.Get(static_cast<int64_t>(id.value_or(0))));
    if (!run.spec().has_selfplay()) return Invalid("run ", run.run(), " is not of self-play");
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(RuleSetOf(run.spec())));
    TABIYA_ASSIGN_OR_RETURN(const Split<Outcomes> games,
                            ReadOutcomes(client, run, static_cast<int64_t>(*hold_out)));
    const Calibration fitted = games.training.Fit();
    const std::string line = rule_set.variant().name + " " + fitted.Text();
    const auto tenths = games.held_out.Compare(fitted);
    const double gap = Outcomes::CalibrationError(tenths);
    const double shipped_gap =
        Outcomes::CalibrationError(games.held_out.Compare(Calibration::Shipped(rule_set)));
    if (format != "table") {
      PrintObject(format, {{"run", run.run()},
                           {"rule_set", rule_set.name()},
                           {"games", run.done()},
                           {"calibration", line},
                           {"gap", Rounded(gap)},
                           {"shipped_gap", Rounded(shipped_gap)}});
      return Exit::kDone;
    }
    std::cout << DescribeGames(run.spec()) << ", by " << run.spec().engine() << "\n\n";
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
  flags.Count("--hold-out", self->hold_out, 2, 1'000'000,
              "Keep one game in this many out of the fit");
  flags.Choice("--format", self->format, {"table", "json", "csv"}, "How to write the results");
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
