#include "cli/theory/chapters.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "cli/output/text.h"
#include "cli/report/charts.h"
#include "cli/theory/figures.h"

namespace tabiya::theory {
namespace {

using report::Paragraph;
using report::Section;

constexpr size_t kMostSummed = 12;

std::string Capital(std::string text) {
  text[0] = absl::ascii_toupper(text[0]);
  return text;
}

std::string Points(double effect) { return absl::StrFormat("%+.1f", 100 * effect); }
std::string Range(const ScoreEstimate& effect) {
  return Points(effect.low) + " to " + Points(effect.high);
}

report::Forest::Row ForestRow(const std::string& label, const ScoreEstimate& effect) {
  return {label, 100 * effect.mean, 100 * effect.low, 100 * effect.high};
}

std::string Finding(const Experiment& experiment) {
  const ScoreEstimate lead = experiment.Lead();
  const std::string games = Grouped(experiment.held.games + experiment.opposite.games) + " games";
  const Habit* first = experiment.held.habit;
  const Habit* second = experiment.opposite.habit;
  const bool both_lose = EstimateScore(experiment.held.pairs).high < 0.5 &&
                         EstimateScore(experiment.opposite.pairs).high < 0.5;
  const char* remark = both_lose ? " Both rules lose to choosing case by case." : "";
  if (!ExcludesZero(lead)) {
    return absl::StrCat("No evidence on whether to ", first->rule, ", or to ", second->rule, ": ",
                        Points(lead.mean), " points (", Range(lead), "; ", games, ").", remark);
  }
  const bool reversed = lead.mean < 0;
  const ScoreEstimate gain = reversed ? ScoreEstimate{-lead.mean, -lead.high, -lead.low} : lead;
  return absl::StrCat(
      "It is better to ", (reversed ? second : first)->rule, " than to ",
      (reversed ? first : second)->rule, ": ", Points(gain.mean), " points (", Range(gain), "; ",
      games, ").", remark,
      reversed ? " The guideline that was named beforehand said the opposite." : "");
}

std::string Finding(const Correlation& found) {
  return absl::StrCat(Capital(found.text), " goes with ", Points(found.effect->mean), " points (",
                      Range(*found.effect), "; ", Grouped(found.games), " games).");
}

class Writer {
 public:
  explicit Writer(const Evidence& evidence) : evidence_(evidence), games_(evidence.games) {}

  report::Document Write() && {
    Add(Paragraph{
        "What to enter in Chess+, Christian Freeling and Nick Bentley's game, where and when. It "
        "comes from the book, games and budgets given below, so it may not hold for stronger play "
        "or for people. "
        "A point is a hundredth of a game's score, and about 7 Elo."});
    Summary();
    Add(Section{"The first entries"});
    for (const report::Block& block : evidence_.book.blocks) Add(block);
    Experiments();
    Chapter("The king", {KingMap(games_)}, Topic::kKing);
    Chapter("Where the pieces belong", {PlaceMap(games_)}, Topic::kPlace);
    Chapter("The order of entry", {OrderMap(games_)}, Topic::kOrder);
    Chapter("The pawn's move", {PushMap(games_)}, Topic::kPush);
    Chapter("Bishops of one colour", {}, Topic::kBishops);
    Chapter("Pieces in hand", {HandTable(games_)}, Topic::kHand);
    Add(Section{"How many set-ups"});
    for (const report::Block& block : SetUpBlocks(games_)) Add(block);
    Method();
    return std::move(document_);
  }

 private:
  void Add(report::Block block) { document_.blocks.push_back(std::move(block)); }

  void Summary() {
    Add(Section{"Guidelines"});
    Add(Paragraph{evidence_.book.summary});
    if (!evidence_.experiments.empty()) {
      Add(Paragraph{"By experiment, which shows cause:"});
      report::Bullets bullets;
      for (const Experiment& each : evidence_.experiments) bullets.items.push_back(Finding(each));
      Add(bullets);
    }
    std::vector<Correlation> found = evidence_.correlations;
    std::erase_if(found, [](const Correlation& each) { return !each.HasEvidence(); });
    if (found.empty()) {
      Add(Paragraph{"The free games give no guideline: no way of entering shows an effect, though "
                    "more games might."});
      return;
    }
    std::ranges::stable_sort(found, std::greater(), [](const Correlation& each) {
      return std::min(std::abs(each.effect->low), std::abs(each.effect->high));
    });
    Add(Paragraph{absl::StrCat(
        "From free games, which show only correlation: a side may do a thing because it already "
        "stands well or badly. Files are counted with the side's king on e to h.",
        found.size() > kMostSummed
            ? absl::StrCat(" These are the ", kMostSummed, " clearest of ", found.size(), ".")
            : "")});
    found.resize(std::min(found.size(), kMostSummed));
    report::Bullets bullets;
    for (const Correlation& each : found) bullets.items.push_back(Finding(each));
    Add(bullets);
  }

  void Experiments() {
    if (evidence_.experiments.empty()) return;
    Add(Section{"The experiments"});
    Add(Paragraph{
        "Each row is a match of a held player against a free one. Its distance from 50% is "
        "what the rule costs against choosing freely."});
    report::Table table{{"held to", "score", "95% interval", "games", "distinct", "rule broken"}};
    report::Forest forest{"points for the first against the second"};
    for (const Experiment& each : evidence_.experiments) {
      for (const Arm* arm : {&each.held, &each.opposite}) {
        const ScoreEstimate score = EstimateScore(arm->pairs);
        table.rows.push_back({arm->habit->rule, Percent(score.mean),
                              Percent(score.low) + " to " + Percent(score.high),
                              Grouped(arm->games), Grouped(arm->distinct), Grouped(arm->broken)});
      }
      forest.rows.push_back(
          ForestRow(absl::StrCat(each.held.habit->name, " against ", each.opposite.habit->name),
                    each.Lead()));
    }
    Add(table);
    Add(report::Chart{SvgOf(forest)});
  }

  void Chapter(const std::string& title, const std::vector<report::Block>& figures, Topic topic) {
    Add(Section{title});
    for (const Experiment& each : evidence_.experiments) {
      if (each.topic == topic) Add(Paragraph{Finding(each)});
    }
    for (const report::Block& figure : figures) Add(figure);
    report::Table table{{"in free games", "sides", "points", "interval", "games", "evidence"}};
    report::Forest forest{"points, against the sides that did otherwise"};
    for (const Correlation& each : evidence_.correlations) {
      if (each.topic != topic) continue;
      const char* word = !each.effect            ? "too few games"
                         : !each.HasEvidence()   ? "no evidence"
                         : each.effect->mean > 0 ? "better"
                                                 : "worse";
      table.rows.push_back({each.text, Percent(each.share),
                            each.effect ? Points(each.effect->mean) : "",
                            each.effect ? Range(*each.effect) : "", Grouped(each.games), word});
      if (each.effect) forest.rows.push_back(ForestRow(each.text, *each.effect));
    }
    Add(table);
    if (topic == Topic::kKing && !forest.rows.empty()) Add(report::Chart{SvgOf(forest)});
  }

  void Method() {
    Add(Section{"Method"});
    ResultCounts counts{};
    for (const Game& game : games_) ++counts.at(game.white_points);
    const ScoreEstimate score = EstimateScore(counts);
    Add(Paragraph{absl::StrCat(
        evidence_.about_games, " White scored ", Percent(score.mean), " (", Percent(score.low),
        " to ", Percent(score.high), "), and ", Grouped(counts[kDrawPoints]),
        " were drawn. An effect is the slope of White's score on White's doing the thing less "
        "Black's, over the games in which the question arose for both. The ",
        evidence_.correlations.size(),
        " intervals are widened so that all hold together 95 times in 100 (Bonferroni).")});
    if (!evidence_.experiments.empty()) {
      Add(Paragraph{absl::StrCat(
          evidence_.about_experiments, " The ", kGuidelines.size(),
          " guidelines were named before any game, and their intervals are widened likewise. A "
          "held "
          "player breaks its rule only if no legal step keeps it. Its search looks ahead as if it "
          "were free, so a player who plans for the rule could lose less by it.")});
    }
    Add(report::Commands{evidence_.commands});
  }

  const Evidence& evidence_;
  const std::vector<Game>& games_;
  report::Document document_{"Entering theory for Chess+"};
};

}  // namespace

report::Document ReportOf(const Evidence& evidence) { return Writer(evidence).Write(); }

}  // namespace tabiya::theory
