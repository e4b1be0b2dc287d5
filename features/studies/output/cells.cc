#include "features/studies/output/cells.h"

#include <cmath>

#include "features/studies/measures/names.h"
#include "features/studies/output/text.h"
#include "proto/enums.h"
#include "report/estimates.h"
#include "report/rows.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

using Cell = v1::StudyCell;

// JSON has no infinity, so an open end is null.
Object Finite(double value) { return If(std::isfinite(value), Rounded(value)); }

Object ObjectOf(const v1::Estimate& estimate) {
  return {{"value", Finite(estimate.value())},
          {"interval", Object::array({Finite(estimate.low()), Finite(estimate.high())})},
          {"samples", estimate.samples()}};
}

Object ObjectOf(const Figures& figures) {
  Object object = Object::object();
  for (const Cell::Figure& figure : figures) object[figure.measure()] = ObjectOf(figure.estimate());
  return object;
}

Object ObjectOf(const v1::Decision& decision) {
  Object object = {{"finding", WordFor(decision.finding())}};
  if (!decision.has_estimate()) return object;
  object.update(ObjectOf(decision.estimate()));
  object["confidence"] = Rounded(decision.confidence());
  object["games_to_decide"] = If(decision.games_to_decide() > 0, decision.games_to_decide());
  if (decision.lacks_second_budget()) object["lacks_second_budget"] = true;
  if (decision.dissent_nodes() > 0) object["dissent_nodes"] = decision.dissent_nodes();
  return object;
}

Object ObjectOf(const Cell::Offer& offer) {
  Object choices = Object::array();
  for (int i = 0; i < offer.fens_size(); ++i) {
    choices.push_back({{"fen", offer.fens(i)},
                       {"forecast", Rounded(offer.forecasts(i))},
                       {"white_score", ObjectOf(offer.scores(i))}});
  }
  return {{"offer", offer.offer()},
          {"chooser_edge", ObjectOf(offer.chooser_edge())},
          {"choices", choices}};
}

Object ObjectOf(const Cell::Opening& opening) {
  return {{"steps", StepArray(opening.steps())},
          {"san", opening.san()},
          {"games", opening.white_score().samples()},
          {"strong_games", opening.strong_games()},
          {"white_score", Rounded(opening.white_score().value())},
          {"interval", IntervalObject(opening.white_score())}};
}

// The keys of selfplay, but for the run.
Object Headline(const v1::Run& run, const Cell& cell) {
  const auto value_of = [&](const char* measure) {
    const v1::Estimate* figure = FigureOf(cell.figures(), measure);
    return figure == nullptr ? Object() : Finite(figure->value());
  };
  const v1::Estimate* score = FigureOf(cell.figures(), "white_score");
  return {{"study", run.spec().study().name()},
          {"kind", cell.has_best_offer() ? "pie" : WordFor(cell.series())},
          {"name", cell.subject()},
          {"rule_set", cell.rule_set()},
          {"nodes", cell.nodes()},
          {"games", cell.games()},
          {"distinct_games", cell.distinct_games()},
          {"effective_games", std::llround(cell.effective_games())},
          {"white_score", value_of("white_score")},
          {"interval", score == nullptr ? Object() : IntervalObject(*score)},
          {"strong_white_score", value_of("strong_white_score")},
          {"blunder_rate", value_of("blunder_rate")},
          {"draw_rate", value_of("draw_rate")},
          {"cut_short", cell.cut_short()},
          {"mean_turns", value_of("turns")},
          {"mean_steps", value_of("steps")},
          {"exploratory", cell.exploratory()},
          {"engine", run.spec().engine()},
          {"seed", run.spec().study().seed()}};
}

Object WholeObject(const v1::Run& run, const v1::StudyResults& results, const Cell& cell) {
  Object object = {{"run", run.run()}};
  object.update(Headline(run, cell));
  object["measures"] = ObjectOf(cell.figures());
  object["cite"] = study::Citation(run.spec());
  if (cell.has_fairness()) {
    object["white_nodes"] = object["black_nodes"] = cell.nodes();
    for (const std::string& reason : EndingReasons()) {
      if (const v1::Estimate* share = FigureOf(cell.figures(), "ending." + reason))
        object["endings"][reason] =
            std::llround(share->value() * static_cast<double>(cell.games()));
    }
    object["fairness"] = ObjectOf(cell.fairness());
    object["against_baseline"] = ObjectOf(cell.against_baseline());
    object["trends"] = ObjectOf(cell.trends());
    object["last_change"] = If(cell.has_last_change(), ObjectOf(cell.last_change()));
    object["openings"] = Object::array();
    for (const Cell::Opening& opening : cell.openings())
      object["openings"].push_back(ObjectOf(opening));
  }
  if (cell.has_best_offer()) object["best_offer"] = ObjectOf(cell.best_offer());
  for (const Cell::Offer& offer : cell.offers()) object["offers"].push_back(ObjectOf(offer));
  object["claims"] = Object::array();
  for (int i = 0; i < results.claims_size(); ++i) {
    const v1::Study::Claim& claim = run.spec().study().claim(i);
    if (CellOf(results, claim.of(), claim.nodes()) != &cell) continue;
    object["claims"]
        .emplace_back(Object{{"text", claim.text()}})
        .update(ObjectOf(results.claims(i)));
  }
  return object;
}

void PrintCsv(const v1::Run& run, const v1::StudyResults& results, std::ostream& out) {
  std::vector<Object> rows;
  Object all = Headline(run, {});
  for (const Cell& cell : results.cells()) {
    Object& row = rows.emplace_back(Headline(run, cell));
    row["fairness"] = WordFor(cell.fairness().finding());
    for (const auto& [prefix, figures] : {std::pair{"", &cell.figures()},
                                          {"against_baseline.", &cell.against_baseline()},
                                          {"trend.", &cell.trends()}}) {
      for (const Cell::Figure& figure : *figures) {
        const std::string key = prefix + figure.measure();
        row[key] = Finite(figure.estimate().value());
        row[key + "_low"] = Finite(figure.estimate().low());
        row[key + "_high"] = Finite(figure.estimate().high());
      }
    }
    all.update(row);
  }
  const ObjectWriter writer("csv", ColumnsOf(all, {"study", "name"}), out);
  for (const Object& row : rows) writer.Write(row);
}

void PrintCellTable(const std::string& heading, const report::Table& source) {
  if (source.rows.empty()) return;
  std::cout << '\n' << (heading.empty() ? "" : Printable(heading) + "\n");
  std::vector<TextTable::Column> columns;
  for (const std::string& name : source.headings)
    columns.push_back({name, name == "nodes" || name == "games" || name == "distinct" ||
                                 name == "cut short" || name == "worth"});
  TextTable table(columns);
  for (const auto& row : source.rows) table.Add(row);
  table.Flush();
}

void PrintTables(const v1::Run& run, const v1::StudyResults& results) {
  const v1::Study& spec = run.spec().study();
  const study::Cells cells = study::CellsOf(results, v1::StudyBlock::SERIES_SELFPLAY);
  std::cout << Printable(spec.title()) << ", by " << run.spec().engine()
            << ". Intervals are 95% unless it says otherwise.\n";
  PrintCellTable("", study::ScoreTable(spec, cells, /*with_counts=*/true));
  PrintCellTable("", study::OpeningTable(spec, cells, /*only_listed=*/true));
  PrintCellTable("Less " + spec.baseline() + ", with intervals widened to hold all at once:",
                 study::MeasureTable(cells, {kComparedMeasures.begin(), kComparedMeasures.end()},
                                     &Cell::against_baseline));
  PrintCellTable("", study::ContestTable(results));
  for (const auto& row : study::ClaimTable(spec, results).rows) {
    std::cout << Printable(
        absl::StrCat("\n", row[0], "\n  ", row[1], ": ", row[2],
                     row[3].empty() ? "" : " at a level of ", row[3], "\n  ", row.back(), "\n"),
        /*keep_lines=*/true);
  }
  for (const std::string& caution : study::Cautions(results))
    std::cout << '\n' << Printable(caution) << '\n';
  std::cout << "\nTo cite: " << Printable(study::Citation(run.spec())) << '\n';
}

}  // namespace

void PrintStudy(const v1::Run& run, const v1::StudyResults& results, const std::string& format,
                std::ostream& out) {
  if (format == "csv") return PrintCsv(run, results, out);
  if (format == "table") return PrintTables(run, results);
  const ObjectWriter writer(format, {}, out);
  for (const Cell& cell : results.cells()) writer.Write(WholeObject(run, results, cell));
}

absl::Status PrintStudySummary(const Client& client, const v1::Run& run,
                               const std::string& format) {
  TABIYA_ASSIGN_OR_RETURN(const v1::Summary summary, client.Summarize(run.run()));
  PrintStudy(run, summary.study(), format);
  return absl::OkStatus();
}

}  // namespace tabiya
