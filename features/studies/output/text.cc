#include "features/studies/output/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/content_hash.h"
#include "features/studies/command/file.h"
#include "features/studies/plan/settings.h"
#include "proto/estimates.h"
#include "report/estimates.h"
#include "report/text.h"
#include "stats/effect.h"

namespace tabiya::study {
namespace {

using Unit = Measure::Unit;
using Row = std::vector<std::string>;

// Above this share of games cut short, the limit has a hand in the figures.
constexpr double kFewCutShort = 0.01;
// Below this entropy after turn 8, a few openings do.
constexpr double kEnoughBits = 6;

std::string NodesText(uint64_t nodes) { return Grouped(static_cast<int64_t>(nodes)); }

std::string NumberText(double value, Unit unit, int decimals) {
  if (std::isinf(value)) return value > 0 ? "no limit" : "no floor";
  if (unit == Unit::kCount) return Grouped(std::llround(value));
  if (unit == Unit::kElo) return absl::StrFormat("%+d", std::llround(value));
  if (unit == Unit::kChange) return absl::StrFormat("%+.*f", decimals, value);
  if (unit == Unit::kAmount) return absl::StrFormat("%.*f", decimals, value);
  return unit == Unit::kPoints ? absl::StrFormat("%+.1f", 100 * value)
                               : absl::StrFormat("%.1f", 100 * value);
}

Unit UnitOf(const Measure& measure, bool is_difference) {
  if (is_difference && measure.unit == Unit::kAmount) return Unit::kChange;
  return is_difference && measure.IsFraction() ? Unit::kPoints : measure.unit;
}

std::string TitleOf(const Measure& measure, const std::string& name) {
  const std::string member = name.substr(std::string(measure.name).size());
  return measure.title + absl::StrReplaceAll(member, {{"_", " "}});
}

std::string FindingText(const v1::Decision& decision, const char* supported, const char* refuted) {
  if (decision.finding() != v1::FINDING_OPEN)
    return decision.finding() == v1::FINDING_SUPPORTED ? supported : refuted;
  if (decision.lacks_second_budget()) return "open; it needs a second budget";
  if (decision.dissent_nodes() > 0)
    return "open; " + NodesText(decision.dissent_nodes()) + " nodes disagree";
  if (decision.games_to_decide() == 0) return "open";
  return "open; " + Grouped(decision.games_to_decide()) + " games may decide";
}

std::string TestText(const v1::Study::Claim& claim, const Measure& measure) {
  const auto bound = [&](double value) {
    if (!measure.IsFraction()) return absl::StrCat(value);
    return absl::StrCat(100 * value,
                        UnitOf(measure, !claim.minus().empty()) == Unit::kShare ? "%" : " points");
  };
  std::vector<std::string> bounds;
  if (claim.has_above()) bounds.push_back("above " + bound(claim.above()));
  if (claim.has_below()) bounds.push_back("below " + bound(claim.below()));
  std::string text = absl::StrCat(TitleOf(measure, claim.measure()), ": ", claim.of(), " at ",
                                  NodesText(claim.nodes()), " nodes");
  if (!claim.minus().empty()) absl::StrAppend(&text, ", less ", claim.minus());
  if (!claim.minus().empty() && claim.minus_nodes() != claim.nodes())
    absl::StrAppend(&text, " at ", NodesText(claim.minus_nodes()));
  return absl::StrCat(text, "; ", absl::StrJoin(bounds, " and "));
}

// Those of both figures, if it compares two of unequal size.
std::string GamesText(const v1::Study::Claim& claim, const v1::StudyResults& results) {
  const auto games = [&](const std::string& subject, uint64_t nodes) {
    return Grouped(FigureOf(results, subject, nodes, claim.measure())->samples());
  };
  const std::string own = games(claim.of(), claim.nodes());
  const std::string other = claim.minus().empty() ? own : games(claim.minus(), claim.minus_nodes());
  return own == other ? own : own + " and " + other;
}

report::Table LabelTable(const Cells& cells) {
  report::Table table{{"rule set", "nodes"}};
  for (const v1::StudyCell* cell : cells)
    table.rows.push_back({NameOf(*cell), NodesText(cell->nodes())});
  return table;
}

// To a table with a row for each cell.
void AddMeasures(const Cells& cells, const std::vector<std::string>& measures,
                 Differences differences, report::Table& table) {
  for (const std::string& name : measures) {
    const auto figure_of = [&](const v1::StudyCell* cell) {
      return FigureOf(differences == nullptr ? cell->figures() : (cell->*differences)(), name);
    };
    if (std::ranges::none_of(cells, figure_of)) continue;
    const Measure& measure = **MeasureNamed(cells[0]->series(), name);
    table.headings.push_back(TitleOf(measure, name));
    for (size_t i = 0; i < cells.size(); ++i) {
      const v1::Estimate* figure = figure_of(cells[i]);
      table.rows[i].push_back(
          figure == nullptr ? "" : FigureText(*figure, UnitOf(measure, differences != nullptr)));
    }
  }
}

Row CountsOf(const v1::StudyCell& cell, const std::string& name) {
  return {name, NodesText(cell.nodes()), Grouped(cell.games()), Grouped(cell.distinct_games()),
          Grouped(cell.cut_short())};
}

Object CautionValues(const v1::StudyCell& cell) {
  const auto games = static_cast<double>(cell.games());
  const v1::Estimate* bits = FigureOf(cell.figures(), "entropy.8");
  const v1::Estimate* change = FigureOf(cell.figures(), "halved_white_score");
  const bool few_openings = bits != nullptr && bits->high() < kEnoughBits;
  const bool changes = change != nullptr && ExcludesZero(FromMessage(*change));
  return {{"name", cell.subject()},
          {"nodes", cell.nodes()},
          {"games", cell.games()},
          {"distinct", cell.distinct_games()},
          {"cut_short", cell.cut_short()},
          // Proposal matches have settings of their own.
          {"adjustable", cell.series() != v1::StudyBlock::SERIES_PROPOSALS},
          {"few_distinct", static_cast<double>(cell.distinct_games()) < kEnoughDistinct * games},
          {"meet_one_in", few_openings ? Object(std::llround(std::exp2(bits->value()))) : Object()},
          {"unsettled", ExcludesZero(FromMessage(cell.last_change()))
                            ? FigureText(cell.last_change(), Unit::kPoints)
                            : ""},
          {"halved_change", changes ? FigureText(*change, Unit::kPoints) : ""},
          {"many_cut_short", static_cast<double>(cell.cut_short()) > kFewCutShort * games}};
}

}  // namespace

report::Templates StudyTemplates() {
  return {
#include "studies_templates.inc"
  };
}

Cells CellsOf(const v1::StudyResults& results, v1::StudyBlock::Series kind) {
  Cells cells;
  for (const v1::StudyCell& cell : results.cells()) {
    if (cell.series() == kind) cells.push_back(&cell);
  }
  return cells;
}

std::string NameOf(const v1::StudyCell& cell) {
  return cell.subject() + (cell.exploratory() ? " *" : "");
}

std::string FigureText(const v1::Estimate& estimate, Unit unit) {
  const auto text = [&](double value) {
    return NumberText(
        value, unit,
        estimate.high() - estimate.low() < 3 && std::abs(estimate.value()) < 20 ? 2 : 1);
  };
  return absl::StrCat(text(estimate.value()), unit == Unit::kShare ? "%" : "", " (",
                      text(estimate.low()), " to ", text(estimate.high()), ")");
}

std::vector<std::string> MembersOf(const std::string& family, const Cells& cells) {
  std::vector<std::string> members;
  for (const v1::StudyCell* cell : cells) {
    for (const v1::StudyCell::Figure& figure : cell->figures()) {
      if (figure.measure().starts_with(family) &&
          std::ranges::count(members, figure.measure()) == 0)
        members.push_back(figure.measure());
    }
  }
  return members;
}

report::Table MeasureTable(const Cells& cells, const std::vector<std::string>& measures,
                           Differences differences) {
  report::Table table = LabelTable(cells);
  AddMeasures(cells, measures, differences, table);
  std::erase_if(table.rows, [](const Row& row) {
    return std::count(row.begin(), row.end(), "") + 2 == std::ssize(row);
  });
  return table;
}

report::Table CountTable(const Cells& cells) {
  report::Table table{{"rule set", "nodes", "games", "distinct", "cut short", "worth"}};
  for (const v1::StudyCell* cell : cells)
    table.rows.emplace_back(CountsOf(*cell, NameOf(*cell)))
        .push_back(Grouped(std::llround(cell->effective_games())));
  AddMeasures(cells, {"blunder_rate"}, nullptr, table);
  return table;
}

report::Table ScoreTable(const v1::Study& study, const Cells& cells, bool with_counts) {
  report::Table table = with_counts ? CountTable(cells) : LabelTable(cells);
  AddMeasures(cells, {"white_score", "strong_white_score", "white_elo", "draw_rate"}, nullptr,
              table);
  table.headings.push_back(absl::StrCat("fair within ±", 100 * study.margin()));
  for (size_t i = 0; i < cells.size(); ++i)
    table.rows[i].push_back(FindingText(cells[i]->fairness(), "yes", "no"));
  return table;
}

report::Table OpeningTable(const v1::Study& study, const Cells& cells, bool only_listed) {
  constexpr int kCommonest = 5;
  report::Table table{{"rule set", "nodes", "opening", "games", "strong", "White's score"}};
  for (const v1::StudyCell* cell : cells) {
    const bool listed = std::ranges::any_of(study.group(), [&](const v1::Study::Group& group) {
      return !group.openings().empty() &&
             std::ranges::count(group.rule_sets(), cell->subject()) > 0;
    });
    // A first turn says little where the start is drawn.
    if (!listed && (only_listed || cell->rule_set() == "chess960")) continue;
    for (int i = 0; i < cell->openings_size() && (listed || i < kCommonest); ++i) {
      const v1::StudyCell::Opening& opening = cell->openings(i);
      table.rows.push_back({i == 0 ? NameOf(*cell) : "", i == 0 ? NodesText(cell->nodes()) : "",
                            opening.san(), Grouped(opening.white_score().samples()),
                            Grouped(opening.strong_games()),
                            FigureText(opening.white_score(), Unit::kShare)});
    }
  }
  return table;
}

std::string Citation(const v1::RunSpec& spec) {
  return absl::StrCat(spec.made_with().empty() ? "Tabiya 0.1.0" : spec.made_with(), "; engine ",
                      spec.engine(), "; seed ", spec.study().seed(), "; study ",
                      spec.study().name(), ", SHA-256 ", ContentHash(FileText(spec)).substr(0, 16),
                      ".");
}

report::Table ContestTable(const v1::StudyResults& results) {
  report::Table table{{"name", "nodes", "games", "distinct", "cut short", "measure", "figure"}};
  for (const v1::StudyCell& cell : results.cells()) {
    if (cell.series() == v1::StudyBlock::SERIES_SELFPLAY) continue;
    Row start = CountsOf(cell, cell.subject());
    for (const v1::StudyCell::Figure& figure : cell.figures()) {
      const Measure& measure = **MeasureNamed(cell.series(), figure.measure());
      Row& row = table.rows.emplace_back(std::exchange(start, Row(start.size())));
      row.insert(row.end(), {measure.title, FigureText(figure.estimate(), measure.unit)});
    }
  }
  return table;
}

report::Table ClaimTable(const v1::Study& study, const v1::StudyResults& results) {
  report::Table table{{"claim", "finding", "figure", "level", "games", "test"}};
  for (int i = 0; i < results.claims_size(); ++i) {
    const v1::Study::Claim& claim = study.claim(i);
    const v1::Decision& decision = results.claims(i);
    const Measure& measure = **MeasureNamed(KindOfCell(study, claim.of()), claim.measure());
    const auto is_exploratory = [&](const std::string& subject, uint64_t nodes) {
      const v1::StudyCell* cell = CellOf(results, subject, nodes);
      return cell != nullptr && cell->exploratory();
    };
    const bool starred = is_exploratory(claim.of(), claim.nodes()) ||
                         is_exploratory(claim.minus(), claim.minus_nodes());
    const bool known = decision.has_estimate();
    table.rows.push_back(
        {claim.text(), FindingText(decision, "supported", "refuted") + (starred ? " *" : ""),
         known ? FigureText(decision.estimate(), UnitOf(measure, !claim.minus().empty()))
               : "not measured",
         known ? Percent(decision.confidence()) : "", known ? GamesText(claim, results) : "",
         TestText(claim, measure)});
  }
  return table;
}

std::vector<std::string> Cautions(const v1::StudyResults& results) {
  const Object values = {
      {"cells", report::ListOf(results.cells(), CautionValues)},
      {"open_claim", std::ranges::any_of(results.claims(), &v1::Decision::games_to_decide)},
      {"exploratory", std::ranges::any_of(results.cells(), &v1::StudyCell::exploratory)}};
  return report::RenderLines(StudyTemplates().at("cautions"), values).value();
}

}  // namespace tabiya::study
