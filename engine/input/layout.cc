#include "engine/input/layout.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/input/record.h"
#include "engine/status.h"

namespace tabiya {
namespace {

constexpr size_t kLinesExamined = 50;     // Not counting blank lines and comments,
constexpr size_t kMostLinesHeld = 10000;  // but for this limit.
constexpr size_t kMostBytesHeld = 4 * Lines::kMaxLineBytes;
constexpr std::array kDelimiters = {'\t', ',', ';', '|'};

using Names = std::initializer_list<absl::string_view>;

// The cells of a line, even if the last is quoted and goes on in the next line.
Cells CellsOf(absl::string_view line, char delimiter) {
  CsvParser parser(delimiter);
  if (std::optional<Cells> cells = parser.AddLine(line)) return *cells;
  return parser.AddLine("\"").value_or(Cells());
}

std::vector<std::string> WordsOf(const std::string& heading) {
  return absl::StrSplit(absl::AsciiStrToLower(heading), absl::ByAnyChar(" _-.:()*#"),
                        absl::SkipEmpty());
}

// The first of `names` that is a whole heading.
std::optional<size_t> ColumnNamed(const Cells& headings, Names names) {
  for (absl::string_view name : names) {
    for (size_t column = 0; column < headings.size(); ++column) {
      std::string joined;
      for (const std::string& word : WordsOf(headings[column])) joined += word;
      if (joined == name) return column;
    }
  }
  return std::nullopt;
}

// The column headed `word`, or else by a few words with it among them, such as "Start FEN".
absl::StatusOr<std::optional<size_t>> ColumnOf(const Cells& headings, const std::string& word) {
  for (size_t most_words : {1, 3}) {
    std::optional<size_t> found;
    for (size_t column = 0; column < headings.size(); ++column) {
      const std::vector<std::string> words = WordsOf(headings[column]);
      if (words.size() > most_words || std::ranges::count(words, word) == 0) continue;
      if (found) {
        return Invalid("both ", Quoted(headings[*found]), " and ", Quoted(headings[column]),
                       " could hold the positions; choose one with --column, or rename the other");
      }
      found = column;
    }
    if (found) return found;
  }
  return std::nullopt;
}

// Where the first row's position is, if it is all that its cell holds.
std::optional<size_t> PositionCell(const Cells& cells) {
  for (size_t column = 0; column < cells.size(); ++column) {
    const std::string& cell = cells[column];
    const bool whole = absl::StrContains(cell, ' ') || absl::StrContains(cell, "lichess.org/");
    if (LooksLikePosition(cell) && whole) return column;
  }
  const auto game =
      std::ranges::find_if(cells, [](const std::string& c) { return LooksLikeGame(c); });
  if (game == cells.end()) return std::nullopt;
  return game - cells.begin();
}

absl::Status ReadHeadings(TableLayout& table, const std::string& column) {
  const Cells& headings = table.headings;
  table.id =
      ColumnNamed(headings, {"id", "name", "label", "title", "puzzleid", "opening", "event"});
  table.variant = ColumnNamed(headings, {"ruleset", "variant"});
  if (!column.empty()) {
    const auto named = std::ranges::find_if(headings, [&](const std::string& heading) {
      return absl::EqualsIgnoreCase(heading, column);
    });
    if (named != headings.end()) table.fen = named - headings.begin();
    return absl::OkStatus();
  }
  TABIYA_ASSIGN_OR_RETURN(table.fen, ColumnOf(headings, "fen"));
  if (!table.fen) table.fen = ColumnNamed(headings, {"epd"});
  TABIYA_ASSIGN_OR_RETURN(table.pgn, ColumnOf(headings, "pgn"));
  if (!table.fen && !table.pgn) table.pgn = ColumnNamed(headings, {"moves"});
  return absl::OkStatus();
}

class Sample {
 public:
  explicit Sample(Lines& lines) {
    size_t bytes = 0;
    for (size_t index = 0; index < kMostLinesHeld && lines_.size() < kLinesExamined; ++index) {
      const TextLine* line = lines.Peek(index);
      if (line == nullptr || (bytes += line->text.size()) > kMostBytesHeld) break;
      if (!IsBlankOrComment(line->text)) lines_.push_back({index, line->text});
    }
  }

  absl::StatusOr<Layout> Find(const std::string& column) const {
    // The first line with a position or a game in it shows the kind of file.
    for (size_t i = 0; i < lines_.size(); ++i) {
      const std::string& text = lines_[i].text;
      if (PgnParser::IsTagLine(text)) return Layout{Layout::kPgn};
      for (char delimiter : kDelimiters) {
        TABIYA_ASSIGN_OR_RETURN(std::optional<TableLayout> table, TableAt(i, delimiter, column));
        if (table) return Layout{Layout::kTable, *std::move(table)};
      }
      if (LooksLikeGame(text)) return HeadedTable(i, column, Layout{Layout::kPgn});
      if (LooksLikePosition(text) || PositionCell(CellsOf(text, '\t'))) return ListFrom(i, column);
    }
    return HeadedTable(lines_.size(), column, Layout{});
  }

 private:
  struct Line {
    size_t index;
    std::string text;
  };

  // The nearest line before line `end` that names a column of positions.
  absl::StatusOr<std::optional<TableLayout>> HeadingsBefore(size_t end, char delimiter,
                                                            size_t least_cells,
                                                            const std::string& column) const {
    for (size_t i = end; i-- > 0;) {
      TableLayout table{delimiter, lines_[i].index + 1, CellsOf(lines_[i].text, delimiter)};
      if (table.headings.size() < least_cells) continue;
      TABIYA_RETURN_IF_ERROR(ReadHeadings(table, column));
      if (table.fen || table.pgn) return table;
    }
    return std::nullopt;
  }

  // The table of several columns whose first row with a position is line `i`, if there is one.
  absl::StatusOr<std::optional<TableLayout>> TableAt(size_t i, char delimiter,
                                                     const std::string& column) const {
    const Cells cells = CellsOf(lines_[i].text, delimiter);
    const std::optional<size_t> position = PositionCell(cells);
    if (cells.size() < 2 || !position) return std::nullopt;
    TABIYA_ASSIGN_OR_RETURN(std::optional<TableLayout> headed,
                            HeadingsBefore(i, delimiter, 2, column));
    if (headed || !column.empty()) return headed;

    // With no known heading, an EPD line or a game's moves must not be taken for a row.
    const bool leads = *position == 0 && lines_[i].text[0] != '"';
    if (leads && (delimiter == ';' || cells[0].find_first_of(";\"#") != std::string::npos ||
                  LooksLikeGame(cells[0]))) {
      return std::nullopt;
    }
    if (!leads && (LooksLikePosition(lines_[i].text) || LooksLikeGame(lines_[i].text)))
      return std::nullopt;
    TableLayout table{delimiter};
    if (i > 0) {
      const Cells above = CellsOf(lines_[i - 1].text, delimiter);
      if (above.size() > *position &&
          above[*position].find_first_of("/0123456789") == std::string::npos) {
        table = {delimiter, lines_[i - 1].index + 1, above};
        TABIYA_RETURN_IF_ERROR(ReadHeadings(table, column));
      }
    }
    table.fen = position;
    if (!table.id) table.id = *position == 0 ? 1 : 0;
    return table;
  }

  // One position a line from line `i` on. A spreadsheet may have quoted them or put a heading.
  absl::StatusOr<Layout> ListFrom(size_t i, const std::string& column) const {
    Layout plain;
    if (absl::StartsWith(lines_[i].text, "\""))
      plain = {Layout::kTable, {.delimiter = '\t', .fen = 0}};
    return HeadedTable(i, column, plain);
  }

  // A table known by its headings alone, or else `otherwise`.
  absl::StatusOr<Layout> HeadedTable(size_t end, const std::string& column,
                                     Layout otherwise) const {
    for (size_t least_cells : {2, 1}) {
      for (char delimiter : kDelimiters) {
        TABIYA_ASSIGN_OR_RETURN(
            std::optional<TableLayout> table,
            HeadingsBefore(std::min<size_t>(end, 5), delimiter, least_cells, column));
        if (table) return Layout{Layout::kTable, *std::move(table)};
      }
    }
    if (!column.empty()) return Invalid("no column is headed ", Quoted(column));
    return otherwise;
  }

  std::vector<Line> lines_;
};

}  // namespace

bool IsBlankOrComment(absl::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  if (line.empty()) return true;
  // In a table, "#" may head a column and "#12" name a row.
  const bool is_cell = line.size() > 1 && absl::StrContains("0123456789,;|\t", line[1]) &&
                       line.find_first_of(",;|\t") != absl::string_view::npos;
  return line[0] == '#' && !is_cell;
}

absl::StatusOr<Layout> FindLayout(Lines& lines, const std::string& column) {
  return Sample(lines).Find(column);
}

}  // namespace tabiya
