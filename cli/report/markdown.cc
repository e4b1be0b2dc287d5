#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/output/text.h"
#include "cli/report/document.h"
#include "engine/notation/diagram.h"

namespace tabiya::report {
namespace {

std::string Escaped(const std::string& text) {
  std::string escaped;
  for (char c : Printable(text)) {
    if (absl::string_view(R"(\`*_[]<>|&~)").find(c) != absl::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string RowText(const std::vector<std::string>& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) absl::StrAppend(&line, " ", Escaped(cell), " |");
  return line + "\n";
}

std::string MarkdownOf(const Section& section) { return "## " + Escaped(section.title) + "\n"; }
std::string MarkdownOf(const Paragraph& paragraph) { return Escaped(paragraph.text) + "\n"; }

std::string MarkdownOf(const Bullets& bullets) {
  std::string text;
  for (const std::string& item : bullets.items) absl::StrAppend(&text, "- ", Escaped(item), "\n");
  return text;
}

std::string MarkdownOf(const Commands& commands) {
  std::string text;
  for (const std::string& line : commands.lines)
    absl::StrAppend(&text, line.empty() ? "" : "    ", Printable(line), "\n");
  return text;
}

std::string MarkdownOf(const Table& table) {
  std::string text =
      RowText(table.headings) + RowText(std::vector<std::string>(table.headings.size(), "---"));
  for (const std::vector<std::string>& row : table.rows) text += RowText(row);
  return text;
}

std::string MarkdownOf(const Diagrams& diagrams) {
  std::vector<std::string> parts;
  for (const auto& [position, caption] : diagrams.captioned) {
    const std::string diagram(absl::StripTrailingAsciiWhitespace(Diagram(position)));
    parts.push_back(MarkdownOf(Paragraph{"After " + caption}));
    parts.push_back(MarkdownOf(Commands{absl::StrSplit(diagram, '\n')}));
  }
  return absl::StrJoin(parts, "\n");
}

std::string MarkdownOf(const HeatMap& map) {
  Table table{{""}};
  table.headings.insert(table.headings.end(), map.columns.begin(), map.columns.end());
  for (const HeatMap::Row& row : map.rows) {
    table.rows.push_back({row.label});
    for (const HeatMap::Cell& cell : row.cells) table.rows.back().push_back(cell.text);
  }
  return MarkdownOf(Paragraph{map.caption}) + "\n" + MarkdownOf(table);
}

std::string MarkdownOf(const Chart& chart) {
  if (chart.file.empty()) return "";
  return absl::StrCat("![", Escaped(chart.caption), "](", chart.file, ")\n\n",
                      Escaped(chart.caption), "\n");
}

}  // namespace

std::string Markdown(const Document& document) {
  std::string text = "# " + Escaped(document.title) + "\n";
  std::string heading;  // Left out if nothing comes under it.
  for (const Block& block : document.blocks) {
    const std::string part = std::visit([](const auto& each) { return MarkdownOf(each); }, block);
    if (std::holds_alternative<Section>(block))
      heading = "\n" + part;
    else if (!part.empty())
      absl::StrAppend(&text, std::exchange(heading, ""), "\n", part);
  }
  return text;
}

}  // namespace tabiya::report
