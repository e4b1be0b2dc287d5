#include "cli/output/runs.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/output/objects.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "proto/enums.h"
#include "proto/games.h"

namespace tabiya {
namespace {

std::string KindOf(const v1::Run& run) {
  const auto* field = v1::RunSpec::descriptor()->FindFieldByNumber(run.spec().kind_case());
  return field != nullptr ? std::string(field->name()) : "unknown";
}

}  // namespace

std::string BudgetOf(const v1::Player& player) {
  v1::SearchSettings settings;
  settings.set_nodes(player.nodes());
  settings.set_depth(player.depth());
  settings.set_threads(player.threads());
  const std::string aids =
      absl::StrCat(player.book().empty() ? "" : " with the book " + player.book().substr(0, 12),
                   player.habit().empty() ? "" : " held to " + player.habit());
  if (!player.has_clock()) return BudgetOf(settings) + aids;
  const v1::Clock& clock = player.clock();
  std::string text = absl::StrCat(clock.milliseconds() / 1e3, " s");
  if (clock.increment_milliseconds() != 0)
    absl::StrAppend(&text, " + ", clock.increment_milliseconds() / 1e3, " s");
  if (clock.delay_milliseconds() != 0)
    absl::StrAppend(&text, " with a delay of ", clock.delay_milliseconds() / 1e3, " s");
  return absl::StrCat(text, player.nodes() != 0 || player.depth() != 0 ? " or " : "",
                      BudgetOf(settings), aids);
}

std::string SettingsOf(const v1::Run& run) {
  const v1::RunSpec& spec = run.spec();
  if (spec.has_evaluate()) return BudgetOf(spec.evaluate());
  if (spec.has_judge()) {
    const v1::JudgeSettings& judge = spec.judge().settings();
    return absl::StrCat("up to ", Grouped(static_cast<int64_t>(judge.max_games())), " games at ",
                        Grouped(static_cast<int64_t>(judge.nodes())), " nodes, margin ",
                        judge.margin(), ", seed ", judge.seed());
  }
  if (spec.has_grow()) {
    const v1::Grow& grow = spec.grow();
    return absl::StrCat(grow.book(), grow.refresh() ? ", again" : "", " at ",
                        Grouped(static_cast<int64_t>(grow.nodes())), " nodes, width ", grow.width(),
                        grow.repertoire() == 0 ? "" : ", for " + WordFor(grow.repertoire()));
  }
  if (spec.has_study()) return absl::StrCat(spec.study().name(), ", seed ", spec.study().seed());
  if (spec.has_proposal_matches()) {
    const v1::ProposalMatches& matches = spec.proposal_matches();
    return absl::StrCat(WordFor(matches.first().strategy()), " against ",
                        WordFor(matches.second().strategy()), ", seed ", matches.seed());
  }
  const auto describe = [](const v1::Player& player) {
    return absl::StrCat(
        player.engine(), player.engine().empty() ? "" : " at ", BudgetOf(player),
        player.diversity() == 0 ? "" : absl::StrCat(", diversity ", player.diversity()),
        player.assumed_rule_set().empty() ? "" : ", assuming ", player.assumed_rule_set());
  };
  const v1::GameSettings& settings = GameSettingsOf(spec);
  const std::string white = describe(settings.white());
  const std::string black = describe(settings.black());
  const std::string both =
      spec.has_match() ? white + " against " + black : "White " + white + "; Black " + black;
  return absl::StrCat(RuleSetOf(spec), ", ", white == black ? white : both, ", seed ",
                      spec.has_match() ? spec.match().seed() : spec.selfplay().seed(),
                      settings.has_opening()
                          ? absl::StrCat(", ", settings.opening().turns(), " opening turns")
                          : "",
                      settings.has_adjudication() ? ", adjudicated" : "");
}

std::string DoneOfTotal(const v1::Run& run) {
  return Grouped(run.done()) + " of " + Grouped(run.total());
}

std::string BudgetOf(const v1::SearchSettings& settings) {
  std::vector<std::string> limits;
  if (settings.nodes() != 0)
    limits.push_back(Grouped(static_cast<int64_t>(settings.nodes())) + " nodes");
  if (settings.depth() != 0) limits.push_back(absl::StrCat("depth ", settings.depth()));
  if (settings.milliseconds() != 0) limits.push_back(Grouped(settings.milliseconds()) + " ms");
  return absl::StrJoin(limits, " or ") +
         (settings.threads() > 1 ? absl::StrCat(" on ", settings.threads(), " threads") : "");
}

void PrintRuns(const std::vector<v1::Run>& runs, const std::string& format) {
  if (format == "json" || format == "csv") {
    const ObjectWriter writer(format, {{"run"},
                                       {"kind"},
                                       {"state"},
                                       {"done"},
                                       {"total"},
                                       {"failed"},
                                       {"refused"},
                                       {"engine"},
                                       {"settings", true},
                                       {"owner", true},
                                       {"created"},
                                       {"error", true},
                                       {"unserved", true},
                                       {"priority"},
                                       {"published"}});
    for (const v1::Run& run : runs) {
      Object object = {{"run", run.run()},
                       {"kind", KindOf(run)},
                       {"state", WordFor(run.state())},
                       {"done", run.done()},
                       {"total", run.total()},
                       {"failed", run.failed()},
                       {"refused", run.refused()},
                       {"engine", run.spec().engine()},
                       {"settings", SettingsOf(run)},
                       {"owner", run.owner()},
                       {"created", run.created()},
                       {"priority", run.priority()},
                       {"published", run.published()}};
      if (run.spec().has_study()) object["study"] = run.spec().study().name();
      if (run.failed() > 0) object["error"] = run.error();
      if (!run.unserved().empty()) object["unserved"] = run.unserved();
      writer.Write(object);
    }
    return;
  }
  TextTable table({{"run", true},
                   {"kind"},
                   {"state"},
                   {"done", true},
                   {"total", true},
                   {"refused", true},
                   {"created"},
                   {"engine"},
                   {"settings"}});
  for (const v1::Run& run : runs) {
    table.Add({absl::StrCat(run.run()), KindOf(run), WordFor(run.state()), Grouped(run.done()),
               Grouped(run.total()), Grouped(run.refused()), run.created(), run.spec().engine(),
               absl::StrCat(SettingsOf(run),
                            run.priority() == 0 ? "" : absl::StrCat("; priority ", run.priority()),
                            run.published() ? "; published" : "")});
    if (!run.unserved().empty()) table.Add({"", "waiting: " + run.unserved()});
    if (run.failed() > 0)
      table.Add({"", absl::StrCat(Grouped(run.failed()), " failed: ", run.error())});
  }
  table.Flush();
}

void PrintDeletion(int64_t run, const v1::Deletion& deletion, const std::string& format) {
  if (format != "table") {
    PrintObject(format, {{"run", run},
                         {"deleted", deletion.deleted()},
                         {"results", deletion.results()},
                         {"bytes", deletion.bytes()},
                         {"proposals", deletion.proposals()},
                         {"sharing_runs", ArrayOf(deletion.sharing_runs())},
                         {"nets", ArrayOf(deletion.nets())},
                         {"book", deletion.book()},
                         {"obstacle", deletion.obstacle()}});
    return;
  }
  std::cout << "Run " << run << (deletion.deleted() ? " is deleted, with " : " would go with ")
            << Grouped(deletion.results()) << " results (" << Grouped(deletion.bytes())
            << " bytes) and " << Grouped(deletion.proposals()) << " proposals.\n";
  PrintFact("Runs whose share of its results stays", absl::StrJoin(deletion.sharing_runs(), ", "));
  PrintFact("Nets that came from it", absl::StrJoin(deletion.nets(), ", "));
  PrintFact("The book that it grew", deletion.book());
  PrintFact("It cannot be deleted", deletion.obstacle());
}

}  // namespace tabiya
