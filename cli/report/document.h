// A report, apart from how it is written out. All its text is plain, and is escaped on the way out.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/rules/position.h"

namespace tabiya::report {

struct Section {
  std::string title;
};

struct Paragraph {
  std::string text;
};

struct Bullets {
  std::vector<std::string> items;
};

struct Commands {
  std::vector<std::string> lines;
};

struct Table {
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;
};

struct Diagrams {
  std::vector<std::pair<Position, std::string>> captioned;
};

struct HeatMap {
  struct Cell {
    std::string text;
    double heat = 0;  // From 0 to 1.
  };
  struct Row {
    std::string label;
    std::vector<Cell> cells;
  };

  std::string caption;
  std::vector<std::string> columns;
  std::vector<Row> rows;
};

// A picture of a table beside it. Markdown shows it only if it is saved as a file.
struct Chart {
  std::string svg;
  std::string caption;
  std::string file;
};

using Block = std::variant<Section, Paragraph, Bullets, Commands, Table, Diagrams, HeatMap, Chart>;

struct Document {
  std::string title;
  std::vector<Block> blocks;
};

std::string Markdown(const Document& document);
// One page that loads nothing.
std::string Html(const Document& document);

}  // namespace tabiya::report
