// Tells from a file's first lines whether it is a list, PGN or a table, and where a table keeps
// its positions. Contents decide, since standard input has no name and names often mislead.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "base/lines.h"
#include "engine/input/csv.h"

namespace tabiya {

struct TableLayout {
  char delimiter = ',';
  size_t preamble_lines = 0;  // Titles and headings.
  Cells headings;             // Empty if there are none.
  std::optional<size_t> fen, pgn, id, variant, player;
};

struct Layout {
  enum Kind : uint8_t { kList, kPgn, kTable } kind = kList;
  TableLayout table;
};

// Consumes no line. `column` is the heading of the positions, or empty to find it.
absl::StatusOr<Layout> FindLayout(Lines& lines, const std::string& column);

// The ``` round text that was copied from Markdown.
bool IsCodeFence(absl::string_view line);

// Blank, a code fence, or begun with a '#' that is not the start of a table's row.
bool IsBlankOrComment(absl::string_view line);

}  // namespace tabiya
