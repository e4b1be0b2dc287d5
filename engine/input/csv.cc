#include "engine/input/csv.h"

#include <csv.h>

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace tabiya {

CsvParser::CsvParser(char delimiter) : parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), CSV_REPALL_NL);
  csv_set_delim(parser_.get(), delimiter);
}

CsvParser::~CsvParser() { csv_free(parser_.get()); }

std::optional<Cells> CsvParser::AddLine(absl::string_view line) {
  const std::string text = absl::StrCat(line, "\n");
  const auto on_cell = [](void* cell, size_t size, void* self) {
    const absl::string_view written(static_cast<const char*>(cell), size);
    static_cast<CsvParser*>(self)->cells_.emplace_back(absl::StripAsciiWhitespace(written));
  };
  const auto on_row = [](int /*end*/, void* self) {
    static_cast<CsvParser*>(self)->complete_ = true;
  };
  csv_parse(parser_.get(), text.data(), text.size(), on_cell, on_row, this);
  if (!std::exchange(complete_, false)) return std::nullopt;
  return std::exchange(cells_, {});
}

void CsvParser::Reset() {
  csv_fini(parser_.get(), nullptr, nullptr, nullptr);
  cells_.clear();
}

std::string CsvCell(absl::string_view text) {
  if (text.find_first_of(",;\t\"\r\n") == absl::string_view::npos) return std::string(text);
  std::string cell(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(cell.data(), cell.size(), text.data(), text.size());
  return cell;
}

}  // namespace tabiya
