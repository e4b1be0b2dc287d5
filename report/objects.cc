#include "report/objects.h"

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/input/csv.h"

namespace tabiya {
namespace {

std::string CellText(const Object& value, const char* separator) {
  if (value.is_null()) return "";
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array()) return value.dump();
  std::vector<std::string> items;
  for (const Object& item : value) items.push_back(CellText(item, separator));
  return absl::StrJoin(items, separator);
}

}  // namespace

ObjectWriter::ObjectWriter(const std::string& format, std::vector<Column> columns,
                           std::ostream& out)
    : csv_(format == "csv"), columns_(std::move(columns)), out_(out) {
  if (!csv_) return;
  out_ << absl::StrJoin(columns_, ",", [](std::string* to, const Column& c) { *to += c.key; })
       << '\n';
}

void ObjectWriter::Write(const Object& object) const {
  if (!csv_) {
    out_ << object.dump(-1, ' ', false, Object::error_handler_t::replace) << '\n';
    return;
  }
  std::vector<std::string> cells;
  for (const Column& column : columns_) {
    const auto value = object.find(column.key);
    std::string text =
        value == object.end() ? "" : CellText(*value, column.users_text ? "; " : " ");
    if (column.users_text && !text.empty() && absl::StrContains("=+-@\t\r", text[0]))
      text.insert(0, "'");
    cells.push_back(CsvCell(text));
  }
  out_ << absl::StrJoin(cells, ",") << '\n';
}

void PrintObject(const std::string& format, const Object& object) {
  std::vector<ObjectWriter::Column> columns;
  for (const auto& item : object.items()) columns.push_back({item.key()});
  ObjectWriter(format, columns).Write(object);
}

double Rounded(double value) { return std::round(value * 1e4) / 1e4; }

Object StepArray(const std::string& steps) {
  const std::vector<std::string> words = absl::StrSplit(steps, ' ', absl::SkipEmpty());
  return words;
}

}  // namespace tabiya
