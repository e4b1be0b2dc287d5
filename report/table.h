// Aligned columns on standard output.
#pragma once

#include <string>
#include <vector>

namespace tabiya {

// Widths are fixed by the first rows, so a table of any length streams.
class TextTable {
 public:
  struct Column {
    std::string heading;
    bool right = false;
    size_t width = 0;
  };

  explicit TextTable(std::vector<Column> columns);

  // The last cell of a row may run over, so a short row can end in a remark.
  void Add(std::vector<std::string> cells);
  // Call it after the last row.
  void Flush();

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> held_;
  bool fixed_ = false;
};

// A line "WHAT: VALUE", unless the value is empty.
void PrintFact(const char* what, const std::string& value);

}  // namespace tabiya
