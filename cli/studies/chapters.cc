#include "cli/studies/chapters.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "cli/output/runs.h"
#include "cli/output/text.h"
#include "cli/studies/charts.h"
#include "cli/studies/file.h"
#include "cli/studies/published.h"
#include "proto/measures.h"

namespace tabiya::study {
namespace {

using report::Paragraph;
using report::Section;
using Names = std::vector<std::string>;

class Writer {
 public:
  Writer(const v1::Run& run, const v1::StudyResults& results)
      : run_(run),
        spec_(run.spec().study()),
        results_(results),
        cells_(CellsOf(results, v1::StudyBlock::SERIES_SELFPLAY)) {}

  report::Document Write() {
    Opening();
    if (!cells_.empty()) {
      Fairness();
      Endings();
      Play();
    }
    Contests();
    for (report::Block& block : PublishedChapter(cells_)) Add(std::move(block));
    Method();
    return {spec_.title(), std::move(blocks_)};
  }

 private:
  void Add(report::Block block) { blocks_.push_back(std::move(block)); }

  // Nothing is added for an empty table.
  void Add(const std::string& section, const std::string& about, const report::Table& table) {
    if (table.rows.empty()) return;
    if (!section.empty()) Add(Section{section});
    if (!about.empty()) Add(Paragraph{about});
    Add(table);
  }

  // A table too wide for a page is several.
  void AddMeasures(std::string section, std::string about, const Names& measures) {
    constexpr ptrdiff_t kMostColumns = 4;
    for (auto first = measures.begin(); first != measures.end();) {
      const auto end = first + std::min(kMostColumns, measures.end() - first);
      const report::Table table = MeasureTable(cells_, {std::exchange(first, end), end});
      if (!table.rows.empty()) Add(std::exchange(section, ""), std::exchange(about, ""), table);
    }
  }

  void Opening() {
    Add(Paragraph{absl::StrCat(
        "The engine ", run_.spec().engine(),
        " played itself; nodes are its budget for each step. Brackets hold "
        "95% intervals unless a level is given, and a point is a hundredth of a score.")});
    Names cautions = Cautions(results_);
    if (run_.done() < run_.total())
      cautions.insert(cautions.begin(), "Unfinished: " + DoneOfTotal(run_) +
                                            " games are played. The intervals do not allow for "
                                            "looking early, so cite none of this.");
    if (!cautions.empty()) Add(report::Bullets{cautions});
    Add("Claims",
        "Each claim's test is fixed in the study's file. The levels are set so that the chance of "
        "any wrong finding among them is at most 5%. "
        "The games that may decide an open one are for each figure in it, and give an even chance "
        "if the estimate holds.",
        ClaimTable(spec_, results_));
  }

  void Fairness() {
    const Names compared(kComparedMeasures.begin(), kComparedMeasures.end());
    Add(Section{"White's score"});
    Add(ScoreChart(cells_, spec_.margin()));
    Add("",
        absl::StrCat("A game is fair if its 90% interval lies within ", 100 * spec_.margin(),
                     " points of 50%, and unfair if its 95% interval lies wholly outside that. "
                     "Each row is tested on its own."),
        ScoreTable(spec_, cells_, /*with_counts=*/false));
    Add(CountTable(cells_));
    Add("Against " + spec_.baseline(),
        "Each figure less the baseline's at the same budget. The intervals are widened to hold all "
        "at once.",
        MeasureTable(cells_, compared, &v1::StudyCell::against_baseline));
    Add(Section{"Draws, and the budget"});
    Add(DrawChart(cells_));
    Add("",
        "The change for each doubling of nodes, from the lowest budget on. These intervals too "
        "hold all at once.",
        MeasureTable(cells_, compared, &v1::StudyCell::trends));
    AddMeasures(
        "With half the diversity",
        absl::StrCat(
            "Players choose among steps within ", spec_.diversity(),
            " centipawns of the best. This is the change, in points, at ", spec_.diversity() / 2,
            ". An interval that excludes zero says that the figure rests on that setting."),
        {"halved_white_score", "halved_draw_rate"});
  }

  void Endings() {
    Add(Section{"Endings"});
    Add(EndingChart(cells_));
    AddMeasures("", "A blank is an ending that never came.", MembersOf("ending.", cells_));
    Add(Section{"Length"});
    Add(LengthChart(cells_));
    AddMeasures(
        "",
        "A turn is one side's. Branching is the mean number of legal steps when a player chooses.",
        {"turns", "steps", "branching"});
  }

  void Play() {
    AddMeasures("Opening variety",
                "With b bits, two games reach the same position once in 2^b. That is Rényi's "
                "collision entropy, which is at most Shannon's. "
                "It has no upper limit where hardly any games met. The set-up is the start and the "
                "squares that men came to from hand.",
                {"entropy.4", "entropy.8", "entropy.16", "setup_entropy"});
    AddMeasures("",
                "Distinct positions grow with the games played, so compare only rows with as many.",
                {"distinct.2", "distinct.4", "distinct.8", "distinct.16"});
    AddMeasures("Drama, skill and luck",
                "A side leads while the search expects it to score 65%, and a comeback is a win "
                "from 25% or less. Elo per doubling is "
                "from games against half the nodes. Luck is the share of the results' variance "
                "that the rolls explain, as the engine values them; "
                "what it cannot see is missed, so the true share is no less.",
                {"lead_changes", "comebacks", "elo_per_doubling", "luck"});
    Names men = {"value.N", "value.B", "value.R", "value.Q"};
    for (const std::string& man : MembersOf("value.", cells_)) {
      if (std::ranges::count(men, man) == 0) men.push_back(man);
    }
    AddMeasures("Piece values",
                "Fitted to results from quiet positions, for each man in Betza's notation. One "
                "that too few games tell of is left out.",
                men);
  }

  void Contests() {
    Add("Pies, duels and proposal matches",
        "A chooser's edge is in points above 50%. A duel's games are in pairs, with the colours "
        "exchanged.",
        ContestTable(results_));
    for (const v1::StudyCell* pie : CellsOf(results_, v1::StudyBlock::SERIES_PIE_BEST)) {
      report::Table table{
          {"offer", "games each", "White's score", "by a search", "the chooser's edge"}};
      const auto add = [&](const v1::StudyCell::Offer& offer, const char* remark) {
        Names scores;
        Names forecasts;
        for (const v1::Estimate& score : offer.scores())
          scores.push_back(FigureText(score, Measure::Unit::kShare));
        for (double forecast : offer.forecasts()) forecasts.push_back(Percent(forecast));
        table.rows.push_back({offer.offer() + remark, Grouped(offer.chooser_edge().samples()),
                              absl::StrJoin(scores, ", "), absl::StrJoin(forecasts, ", "),
                              FigureText(offer.chooser_edge(), Measure::Unit::kDistance)});
      };
      add(pie->best_offer(), ", in fresh games");
      for (const v1::StudyCell::Offer& offer : pie->offers()) add(offer, "");
      std::string about = "The offers are ranked by a race. That flatters its winner, so only the "
                          "first row counts as the chooser's edge.";
      if (!pie->best_king_offer().empty())
        absl::StrAppend(&about, " The placements that suit Black best are ", pie->best_king_offer(),
                        " and, of another man, ", pie->best_other_offer(), ".");
      Add("Offers: " + pie->subject(), about, table);
    }
  }

  void Method() {
    Add(Section{"What this cannot show"});
    Add(report::Bullets{{
        "The intervals cover the luck of the sample, and nothing else. Another engine or budget "
        "may give other figures, and so may people.",
        "A score near 50% does not show that perfect play draws. Errors that fall on both sides "
        "hide an edge, even a forced win.",
        "The engine is not equally good at every game, and a node buys less depth where there are "
        "more steps to choose from.",
        "The players have no opening book, so their variety says little of what years of theory "
        "would leave.",
    }});
    Add(Section{"To repeat it"});
    Add(Paragraph{
        absl::StrCat("Games start from the rule set's own start, and in Chess960 from a drawn "
                     "array. They are never adjudicated; one that reaches ",
                     Grouped(static_cast<int64_t>(spec_.max_turns())),
                     " turns is cut short, scores a half and is not counted as a draw. "
                     "With this file, tabiya study run plays the same games on any machine.")});
    Add(report::Commands{
        absl::StrSplit(absl::StripTrailingAsciiWhitespace(FileText(run_.spec())), '\n')});
  }

  const v1::Run& run_;
  const v1::Study& spec_;
  const v1::StudyResults& results_;
  const Cells cells_;
  std::vector<report::Block> blocks_;
};

}  // namespace

report::Document ReportOf(const v1::Run& run, const v1::StudyResults& results) {
  return Writer(run, results).Write();
}

}  // namespace tabiya::study
