#include <iostream>

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "engine/rules/outcome.h"
#include "features/games/output/games.h"
#include "features/games/output/match.h"
#include "features/games/plan/spec.h"
#include "report/estimates.h"
#include "report/objects.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

double PerGame(const v1::Summary& summary, int64_t count) {
  return static_cast<double>(count) / static_cast<double>(std::max<int64_t>(summary.games(), 1));
}

Object SelfPlayObject(const v1::Run& run, const v1::Summary& summary) {
  const v1::SelfPlay& spec = run.spec().selfplay();
  Object endings = Object::object();
  for (const v1::Summary::Ending& ending : summary.endings()) {
    endings[ending.reason()] = endings.value(ending.reason(), int64_t{0}) + ending.games();
  }
  return {{"run", run.run()},
          {"rule_set", spec.rule_set()},
          {"games", summary.games()},
          {"distinct_games", summary.distinct_games()},
          {"effective_games", std::llround(summary.effective_games())},
          {"white_score", Rounded(summary.white_score())},
          {"interval", {Rounded(summary.interval_low()), Rounded(summary.interval_high())}},
          {"draw_rate", Rounded(PerGame(summary, summary.draws()))},
          {"cut_short", summary.cut_short()},
          {"mean_turns", Rounded(PerGame(summary, summary.turns()))},
          {"mean_steps", Rounded(PerGame(summary, summary.steps()))},
          {"endings", endings},
          {"engine", run.spec().engine()},
          {"white_nodes", spec.settings().white().nodes()},
          {"black_nodes", spec.settings().black().nodes()},
          {"seed", spec.seed()}};
}

void PrintSummaryTable(const v1::Run& run, const v1::Summary& summary) {
  std::cout << absl::StrFormat("%s, by %s\n\n", DescribeGames(run.spec()), run.spec().engine())
            << absl::StrFormat("White's score  %.1f%%  (95%% interval %.1f%% to %.1f%%)\n",
                               100 * summary.white_score(), 100 * summary.interval_low(),
                               100 * summary.interval_high())
            << absl::StrFormat("Draws          %.1f%%\n", 100 * PerGame(summary, summary.draws()))
            << absl::StrFormat("Games          %s, of which %s distinct and %s cut short\n",
                               Grouped(summary.games()), Grouped(summary.distinct_games()),
                               Grouped(summary.cut_short()))
            << (std::llround(summary.effective_games()) < summary.games()
                    ? absl::StrFormat("Worth          %s independent games\n",
                                      Grouped(std::llround(summary.effective_games())))
                    : "")
            << absl::StrFormat("Mean length    %.1f turns, %.1f steps\n\n",
                               PerGame(summary, summary.turns()),
                               PerGame(summary, summary.steps()));
  TextTable table({{"ending"}, {"White gets", true}, {"games", true}, {"share", true}});
  for (const v1::Summary::Ending& ending : summary.endings()) {
    table.Add({ending.reason(), absl::StrCat(ending.white_points() / double{kFullPoints}),
               Grouped(ending.games()), Percent(PerGame(summary, ending.games()))});
  }
  table.Flush();
}

}  // namespace

absl::Status PrintGamesSummary(const Client& client, const v1::Run& run,
                               const std::string& format) {
  TABIYA_ASSIGN_OR_RETURN(const v1::Summary summary, client.Summarize(run.run()));

  if (summary.games() == 0) return absl::OkStatus();
  if (PerGame(summary, summary.distinct_games()) < kEnoughDistinct) {
    std::cerr << "warning: only " << Grouped(summary.distinct_games()) << " of the "
              << Grouped(summary.games())
              << " games are distinct, and the rest add no evidence; raise "
              << (GameSettingsOf(run.spec()).has_opening() || summary.has_match()
                      ? "--opening-turns\n"
                      : "--diversity\n");
  }
  if (format == "table") {
    (summary.has_match() ? PrintMatchTable : PrintSummaryTable)(run, summary);
    return absl::OkStatus();
  }
  Object object = (summary.has_match() ? MatchObject : SelfPlayObject)(run, summary);
  if (format == "csv") {
    object["interval_low"] = Object(object["interval"][0]);
    object["interval_high"] = Object(object["interval"][1]);
  }
  PrintObject(format, object);
  return absl::OkStatus();
}

}  // namespace tabiya
