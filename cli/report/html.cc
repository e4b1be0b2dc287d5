#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "cli/report/svg.h"

namespace tabiya::report {
namespace {

// A figure and its interval stay on one line.
constexpr size_t kLongestUnbroken = 24;

constexpr const char* kStyle = R"css(
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 62rem;
       margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #ddd; }
li { margin: .3rem 0; }
.wide, pre { overflow-x: auto; margin: 1rem 0; }
pre { background: #f4f4f4; padding: .7rem; }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid #e4e4e4; }
td.short { white-space: nowrap; }
caption, figcaption { font-size: .9rem; color: #555; text-align: left; }
.heat td, .heat thead th { text-align: center; min-width: 2.4rem; border: 2px solid #fff; }
.boards { display: flex; flex-wrap: wrap; gap: 1.5rem; }
figure { margin: 0; }
.boards figure { width: 272px; }
)css";

std::string Element(const char* name, const std::string& text) {
  return absl::StrCat("<", name, ">", EscapedMarkup(text), "</", name, ">");
}

std::string Elements(const char* name, const std::vector<std::string>& texts) {
  std::string html;
  for (const std::string& text : texts) html += Element(name, text);
  return html;
}

std::string Wide(const std::string& html) { return R"(<div class="wide">)" + html + "</div>"; }

std::string HtmlOf(const Section& section) { return Element("h2", section.title); }
std::string HtmlOf(const Paragraph& paragraph) { return Element("p", paragraph.text); }
std::string HtmlOf(const Bullets& bullets) {
  return "<ul>" + Elements("li", bullets.items) + "</ul>";
}

std::string HtmlOf(const Chart& chart) {
  return Wide(
      absl::StrCat("<figure>", chart.svg, Element("figcaption", chart.caption), "</figure>"));
}

std::string HtmlOf(const Commands& commands) {
  std::string html = "<pre>";
  for (const std::string& line : commands.lines) absl::StrAppend(&html, EscapedMarkup(line), "\n");
  return html + "</pre>";
}

std::string TableCell(const std::string& text, bool is_label) {
  std::string html = EscapedMarkup(text);
  if (text.size() <= kLongestUnbroken)
    return (absl::StrContains(text, ' ') ? R"(<td class="short">)" : "<td>") + html + "</td>";
  // A long rule set may break between its options.
  if (is_label && absl::StrContains(text, '='))
    absl::StrReplaceAll({{":", ":<wbr>"}, {",", ",<wbr>"}, {" *", "&nbsp;*"}}, &html);
  return "<td>" + html + "</td>";
}

std::string HtmlOf(const Table& table) {
  std::string html = "<table><thead><tr>" + Elements("th", table.headings) + "</tr></thead>\n";
  for (const auto& row : table.rows) {
    html += "<tr>";
    for (const std::string& cell : row) html += TableCell(cell, /*is_label=*/&cell == row.data());
    html += "</tr>\n";
  }
  return Wide(html + "</table>");
}

std::string HtmlOf(const Diagrams& diagrams) {
  std::string html = R"(<div class="boards">)";
  for (const auto& [position, caption] : diagrams.captioned) {
    absl::StrAppend(&html, "<figure>", BoardSvg(position.board()), Element("figcaption", caption),
                    "</figure>\n");
  }
  return html + "</div>";
}

std::string HtmlOf(const HeatMap& map) {
  std::string html =
      absl::StrCat(R"(<table class="heat">)", Element("caption", map.caption),
                   "<thead><tr><th></th>", Elements("th", map.columns), "</tr></thead>\n");
  for (const HeatMap::Row& row : map.rows) {
    absl::StrAppend(&html, "<tr>", Element("th", row.label));
    for (const HeatMap::Cell& cell : row.cells) {
      // Never so dark that the text needs another colour.
      absl::StrAppendFormat(&html, R"x(<td style="background:hsl(212,70%%,%.0f%%)">%s</td>)x",
                            98 - 38 * cell.heat, EscapedMarkup(cell.text));
    }
    html += "</tr>\n";
  }
  return Wide(html + "</table>");
}

}  // namespace

std::string Html(const Document& document) {
  std::string html =
      absl::StrCat("<!doctype html>\n", R"(<html lang="en"><meta charset="utf-8">)",
                   R"(<meta name="viewport" content="width=device-width, initial-scale=1">)",
                   Element("title", document.title), "\n<style>", kStyle, "</style>\n",
                   Element("h1", document.title), "\n");
  for (const Block& block : document.blocks)
    absl::StrAppend(&html, std::visit([](const auto& each) { return HtmlOf(each); }, block), "\n");
  return html + "</html>\n";
}

}  // namespace tabiya::report
