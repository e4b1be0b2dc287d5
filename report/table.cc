#include "report/table.h"

#include <algorithm>
#include <iostream>

#include "absl/strings/ascii.h"
#include "report/text.h"

namespace tabiya {

TextTable::TextTable(std::vector<Column> columns) : columns_(std::move(columns)) {
  std::vector<std::string> headings;
  headings.reserve(columns_.size());
  for (const Column& column : columns_) headings.push_back(column.heading);
  Add(std::move(headings));
}

void TextTable::Add(std::vector<std::string> cells) {
  constexpr size_t kRowsHeld = 2000;
  for (size_t i = 0; i < cells.size(); ++i) {
    cells[i] = Printable(cells[i]);
    if (!fixed_ && (i + 1 < cells.size() || cells.size() == columns_.size())) {
      columns_[i].width = std::max(columns_[i].width, WidthOf(cells[i]));
    }
  }
  held_.push_back(std::move(cells));
  if (fixed_ || held_.size() >= kRowsHeld) Flush();
}

void TextTable::Flush() {
  fixed_ = true;
  for (const std::vector<std::string>& cells : held_) {
    std::string line;
    for (size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(columns_[i].width - std::min(columns_[i].width, WidthOf(cells[i])),
                                ' ');
      line += columns_[i].right ? padding + cells[i] : cells[i] + padding;
      line += "  ";
    }
    absl::StripTrailingAsciiWhitespace(&line);
    std::cout << line << '\n';
  }
  held_.clear();
}

void PrintFact(const char* what, const std::string& value) {
  if (!value.empty()) std::cout << what << ": " << Printable(value) << '\n';
}

}  // namespace tabiya
