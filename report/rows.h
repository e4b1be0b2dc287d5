// What the commands' rows have in common, as objects or as text.
#pragma once

#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "report/objects.h"

namespace tabiya {

// Null unless it is known.
inline Object If(bool known, const Object& value) { return known ? value : Object(); }
inline Object NullIfEmpty(const std::string& text) { return If(!text.empty(), text); }

// A column for each key of `example`. Those in `users_text` hold a user's own words.
inline std::vector<ObjectWriter::Column> ColumnsOf(const Object& example,
                                                   const std::set<std::string>& users_text = {}) {
  std::vector<ObjectWriter::Column> columns;
  for (const auto& item : example.items())
    columns.push_back({item.key(), users_text.contains(item.key())});
  return columns;
}

// A line of a summary, with its label in a margin.
inline void PrintLabelled(const std::string& label, const std::string& text) {
  std::cout << absl::StrFormat("%-9s%s\n", label, text);
}

}  // namespace tabiya
