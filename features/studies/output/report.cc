#include "features/studies/output/report.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "features/studies/command/file.h"
#include "features/studies/output/charts.h"
#include "proto/engine_name.h"
#include "report/text.h"

namespace tabiya::study {
namespace {

using MeasureNames = std::vector<std::string>;

MeasureNames OrthodoxValues() { return {"value.N", "value.B", "value.R", "value.Q"}; }

// A table too wide for a page is several.
Object NarrowTables(const Cells& cells, const MeasureNames& measures) {
  constexpr ptrdiff_t kMaxColumns = 4;
  Object tables = Object::array();
  for (auto first = measures.begin(); first != measures.end();) {
    const auto end = first + std::min(kMaxColumns, measures.end() - first);
    const report::Table table = MeasureTable(cells, {std::exchange(first, end), end});
    if (!table.rows.empty()) tables.push_back(table);
  }
  return tables;
}

Object SelfPlayValues(const v1::Study& spec, const Cells& cells, bool with_charts) {
  if (cells.empty()) return nullptr;
  const MeasureNames compared(kComparedMeasures.begin(), kComparedMeasures.end());
  MeasureNames pieces = OrthodoxValues();
  for (const std::string& piece : MembersOf("value.", cells)) {
    if (std::ranges::count(pieces, piece) == 0) pieces.push_back(piece);
  }
  Object charts = ChartsOf(cells, spec.margin());
  if (!with_charts) std::fill(charts.begin(), charts.end(), nullptr);
  return {
      {"charts", charts},
      {"margin", 100 * spec.margin()},
      {"scores", ScoreTable(spec, cells, /*with_counts=*/false)},
      {"counts", CountTable(cells)},
      {"openings", OpeningTable(spec, cells, /*only_listed=*/false)},
      {"baseline", spec.baseline()},
      {"against_baseline", MeasureTable(cells, compared, &v1::StudyCell::against_baseline)},
      {"trends", MeasureTable(cells, compared, &v1::StudyCell::trends)},
      {"diversity", spec.diversity()},
      {"half_diversity", spec.diversity() / 2},
      {"halved", MeasureTable(cells, {"halved_white_score", "halved_draw_rate"})},
      {"endings", NarrowTables(cells, MembersOf("ending.", cells))},
      {"lengths", MeasureTable(cells, {"turns", "steps", "branching"})},
      {"entropy", MeasureTable(cells, {"entropy.4", "entropy.8", "entropy.16", "setup_entropy"})},
      {"distinct", MeasureTable(cells, {"distinct.2", "distinct.4", "distinct.8", "distinct.16"})},
      {"drama", MeasureTable(cells, {"lead_changes", "comebacks", "elo_per_doubling", "luck"})},
      {"piece_values", NarrowTables(cells, pieces)}};
}

// Nothing unless the study has one of the paper's variants.
report::Table AlphaZeroTable(const Cells& cells) {
  const std::map<std::string, std::array<std::string, 2>> published = {
      {"chess:pawns=torpedo", {"56.8%", "71.9%"}},
      {"chess:pawns=semi_torpedo", {"53.6%", "81.0%"}},
      {"chess:castling=false", {"53.3%", "84.4%"}},
      {"chess:stalemate=win", {"53.0%", "86.1%"}},
      {"chess:pawns=one_square", {"51.6%", "88.9%"}}};
  Cells known = cells;
  std::erase_if(known,
                [&](const v1::StudyCell* cell) { return !published.contains(cell->subject()); });
  report::Table table = MeasureTable(known, {"white_score", "draw_rate"});
  table.headings.insert(table.headings.end(), {"AlphaZero's score", "AlphaZero's draws"});
  for (size_t i = 0; i < known.size(); ++i)
    std::ranges::copy(published.at(known[i]->subject()), std::back_inserter(table.rows[i]));
  return table;
}

Object OfferValues(const v1::StudyCell::Offer& offer) {
  std::vector<std::string> scores;
  std::vector<std::string> forecasts;
  for (const v1::Estimate& score : offer.scores())
    scores.push_back(FigureText(score, Measure::Unit::kShare));
  for (double forecast : offer.forecasts()) forecasts.push_back(Percent(forecast));
  return {{"offer", offer.offer()},
          {"games", offer.chooser_edge().samples()},
          {"scores", absl::StrJoin(scores, ", ")},
          {"forecasts", absl::StrJoin(forecasts, ", ")},
          {"edge", FigureText(offer.chooser_edge(), Measure::Unit::kDistance)}};
}

Object PieValues(const v1::StudyCell* pie) {
  return {{"name", pie->subject()},
          {"nodes", pie->nodes()},
          {"best", OfferValues(pie->best_offer())},
          {"offers", report::ListOf(pie->offers(), OfferValues)},
          {"best_king_offer", pie->best_king_offer()},
          {"best_other_offer", pie->best_other_offer()},
          {"best_pawn_offer", pie->best_pawn_offer()},
          {"best_piece_offer", pie->best_piece_offer()}};
}

// The groups that vary another number of turns than the study does.
Object OwnOpenings(const v1::Study& spec) {
  Object groups = Object::array();
  for (const v1::Study::Group& group : spec.group()) {
    if (group.has_opening_turns())
      groups.push_back({{"rule_sets", absl::StrJoin(group.rule_sets(), ", ")},
                        {"turns", group.opening_turns()}});
  }
  return groups;
}

}  // namespace

absl::StatusOr<std::string> StudyReport(const v1::Run& run, const v1::StudyResults& results,
                                        const std::string& format, bool beside_charts) {
  const v1::Study& spec = run.spec().study();
  const Cells cells = CellsOf(results, v1::StudyBlock::SERIES_SELFPLAY);
  Cells chess = cells;  // Those for which figures have been published.
  std::erase_if(chess, [](const v1::StudyCell* cell) {
    return cell->subject() != "chess" && cell->subject() != "chess960";
  });
  report::Table chess_values = MeasureTable(chess, OrthodoxValues());
  if (chess_values.headings.size() < 2 + OrthodoxValues().size()) chess_values = {};
  const std::vector<std::string> file =
      absl::StrSplit(absl::StripTrailingAsciiWhitespace(FileText(run.spec())), '\n');
  return report::Render(
      StudyTemplates().at("study"),
      {{"title", spec.title()},
       {"engine", run.spec().engine()},
       {"unfinished", run.done() < run.total()},
       {"done", std::max(run.done(), results.games())},
       {"total", run.total()},
       {"cautions", Cautions(results)},
       {"claims", ClaimTable(spec, results)},
       {"self_play", SelfPlayValues(spec, cells, format == "html" || beside_charts)},
       {"contests", ContestTable(results)},
       {"pies", report::ListOf(CellsOf(results, v1::StudyBlock::SERIES_PIE_BEST), PieValues)},
       {"chess_scores", MeasureTable(chess, {"white_score", "draw_rate"})},
       {"chess_values", chess_values},
       {"alphazero", AlphaZeroTable(cells)},
       {"max_turns", spec.max_turns()},
       {"opening_turns", spec.opening_turns() > 0 ? Object(spec.opening_turns()) : Object()},
       {"own_openings", OwnOpenings(spec)},
       {"opening_nodes", spec.opening_nodes()},
       {"is_reproducible", !IsOutside(run.spec().engine())},
       {"citation", Citation(run.spec())},
       {"study_file", {{"lines", file}}}},
      format, StudyTemplates());
}

std::vector<std::pair<std::string, std::string>> ChartFiles(const v1::Run& run,
                                                            const v1::StudyResults& results) {
  const Cells cells = CellsOf(results, v1::StudyBlock::SERIES_SELFPLAY);
  if (cells.empty()) return {};
  std::vector<std::pair<std::string, std::string>> files;
  for (const Object& chart : ChartsOf(cells, run.spec().study().margin()))
    files.emplace_back(chart["file"], chart["svg"].get<std::string>() + "\n");
  return files;
}

}  // namespace tabiya::study
