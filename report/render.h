// Reports: a Mustache template of Markdown, filled with plain values.
//
// In a template, a line that is indented by two spaces continues the line before it. Of the values:
// - text stays text: `{{name}}` escapes it, and its control codes become spaces;
// - whole numbers are grouped, as in 1,234;
// - null, false, "" and [] skip a section, and `any_NAME` says whether the list NAME has items;
// - a name that has no value is an error, so give null for what is absent.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "report/objects.h"

namespace tabiya::report {

// A folder of templates, by their stems.
using Templates = std::map<std::string, std::string_view>;

// `format` is markdown, or html for one page that loads nothing. The template's first line is its
// title. It may also use the partials in report/templates/, each of which names its values.
absl::StatusOr<std::string> Render(std::string_view markdown, const Object& values,
                                   const std::string& format, Templates partials = {});

// Of a template of plain text, in which nothing is escaped: the lines that are not empty.
absl::StatusOr<std::vector<std::string>> RenderLines(std::string_view text, const Object& values);

// The values of each item.
template <typename Range, typename Function>
Object ListOf(const Range& items, Function values_of) {
  Object list = Object::array();
  for (const auto& item : items) list.push_back(values_of(item));
  return list;
}

// For a table whose columns depend on the data. As a value it is null if it has no rows.
struct Table {
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;
};
void to_json(Object& values, const Table& table);  // NOLINT(readability-identifier-naming)

}  // namespace tabiya::report
