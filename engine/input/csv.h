// Rows of delimited text, by libcsv.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

struct csv_parser;

namespace tabiya {

using Cells = std::vector<std::string>;

class CsvParser {
 public:
  explicit CsvParser(char delimiter);
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;
  ~CsvParser();

  // The row that `line` completes; nothing while a quoted cell goes on.
  std::optional<Cells> AddLine(absl::string_view line);
  // Forgets a row that is not complete.
  void Reset();

 private:
  std::unique_ptr<csv_parser> parser_;
  Cells cells_;
  bool complete_ = false;
};

// One cell, in quotes if it needs them.
std::string CsvCell(absl::string_view text);

}  // namespace tabiya
