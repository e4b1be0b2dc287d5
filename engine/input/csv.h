// Rows of delimited text, by libcsv.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace tabiya {

using Cells = std::vector<std::string>;

// Nothing if a quoted cell is left open. A row of one line may have quotes anywhere in its cells;
// a row of several must keep to RFC 4180, so that a stray quote cannot join two rows.
std::optional<Cells> ParseRow(absl::string_view row, char delimiter);

// One cell, in quotes if it needs them.
std::string CsvCell(absl::string_view text);

}  // namespace tabiya
