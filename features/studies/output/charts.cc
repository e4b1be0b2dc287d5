#include "features/studies/output/charts.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "report/charts.h"
#include "report/text.h"

namespace tabiya::study {
namespace {

std::string LabelOf(const v1::StudyCell& cell, const Cells& all) {
  const bool one_budget =
      std::ranges::count(all, cell.nodes(), &v1::StudyCell::nodes) == std::ssize(all);
  return NameOf(cell) + (one_budget ? "" : ", " + Grouped(static_cast<int64_t>(cell.nodes())));
}

report::Forest ForestOf(const Cells& cells, const char* measure, std::string axis) {
  report::Forest forest{std::move(axis)};
  for (const v1::StudyCell* cell : cells) {
    const v1::Estimate& share = *FigureOf(cell->figures(), measure);
    forest.rows.push_back(
        {LabelOf(*cell, cells), 100 * share.value(), 100 * share.low(), 100 * share.high()});
  }
  return forest;
}

template <typename Chart>
Object ChartValues(const Chart& chart, const char* file) {
  return {{"svg", SvgOf(chart)}, {"label", chart.axis}, {"file", file}};
}

Object ScoreChart(const Cells& cells, double margin) {
  report::Forest forest = ForestOf(cells, "white_score", "White's score, %");
  forest.centre = 50;
  forest.band = 100 * margin;
  return ChartValues(forest, "white-score.svg");
}

// Of the rule sets that have several budgets, if any has.
Object DrawChart(const Cells& cells) {
  const report::Forest forest = ForestOf(cells, "draw_rate", "draws, %");
  report::Curves chart{"nodes for each step", forest.axis};
  for (size_t i = 0; i < cells.size(); ++i) {
    if (i == 0 || cells[i]->subject() != cells[i - 1]->subject())
      chart.curves.push_back({NameOf(*cells[i])});
    const report::Forest::Row& row = forest.rows[i];
    chart.curves.back().points.push_back(
        {static_cast<int64_t>(cells[i]->nodes()), row.value, row.low, row.high});
  }
  std::erase_if(chart.curves,
                [](const report::Curves::Curve& curve) { return curve.points.size() < 2; });
  Object values =
      chart.curves.empty() ? ChartValues(forest, "draws.svg") : ChartValues(chart, "draws.svg");
  values["by_budget"] = !chart.curves.empty();
  return values;
}

Object EndingChart(const Cells& cells) {
  const std::vector<std::string> measures = MembersOf("ending.", cells);
  report::Stacks stacks{"games, %"};
  for (const std::string& measure : measures)
    stacks.kinds.push_back(absl::StrReplaceAll(measure, {{"ending.", ""}, {"_", " "}}));
  for (const v1::StudyCell* cell : cells) {
    stacks.rows.push_back({LabelOf(*cell, cells)});
    for (const std::string& measure : measures) {
      const v1::Estimate* share = FigureOf(cell->figures(), measure);
      stacks.rows.back().percents.push_back(share == nullptr ? 0 : 100 * share->value());
    }
  }
  return ChartValues(stacks, "endings.svg");
}

Object LengthChart(const Cells& cells) {
  report::Boxes boxes{"turns, of both sides"};
  for (const v1::StudyCell* cell : cells) {
    boxes.rows.push_back({LabelOf(*cell, cells)});
    std::copy_n(cell->turn_percentiles().begin(), boxes.rows.back().marks.size(),
                boxes.rows.back().marks.begin());
  }
  return ChartValues(boxes, "lengths.svg");
}

}  // namespace

Object ChartsOf(const Cells& cells, double margin) {
  return {{"score", ScoreChart(cells, margin)},
          {"draws", DrawChart(cells)},
          {"endings", EndingChart(cells)},
          {"lengths", LengthChart(cells)}};
}

}  // namespace tabiya::study
