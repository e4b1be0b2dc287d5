#include "engine/input/layout.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "engine/input/link.h"
#include "engine/input/record.h"

namespace tabiya {
namespace {

constexpr size_t kLinesExamined = 50;    // Not counting blank lines and comments,
constexpr size_t kMaxLinesHeld = 10000;  // but for this limit.
constexpr size_t kMaxBytesHeld = 4 * Lines::kMaxLineBytes;
constexpr std::array kDelimiters = {'\t', ',', ';', '|'};

using Column = std::optional<size_t>;
using Names = std::initializer_list<absl::string_view>;

// The cells of a line, even if the last is quoted and goes on in the next line.
Cells CellsOf(const std::string& line, char delimiter) {
  if (std::optional<Cells> cells = ParseRow(line, delimiter)) return *std::move(cells);
  return ParseRow(line + '"', delimiter).value_or(Cells());
}

template <typename Test>
std::vector<size_t> ColumnsWhere(const Cells& cells, Test test) {
  std::vector<size_t> columns;
  for (size_t column = 0; column < cells.size(); ++column) {
    if (test(cells[column])) columns.push_back(column);
  }
  return columns;
}

Column FirstOf(const std::vector<size_t>& columns) {
  return columns.empty() ? Column() : columns.front();
}

std::vector<std::string> WordsOf(const std::string& heading) {
  return absl::StrSplit(absl::AsciiStrToLower(heading), absl::ByAnyChar(" _-.:()*#"),
                        absl::SkipEmpty());
}

// The columns whose whole heading is the first of `names` that heads any.
std::vector<size_t> ColumnsNamed(const Cells& headings, Names names) {
  for (absl::string_view name : names) {
    std::vector<size_t> columns = ColumnsWhere(headings, [&](const std::string& heading) {
      return absl::StrJoin(WordsOf(heading), "") == name;
    });
    if (!columns.empty()) return columns;
  }
  return {};
}

// "Start FEN" and "final_fen" end in "fen".
std::vector<size_t> ColumnsEndingIn(const Cells& headings, absl::string_view word) {
  return ColumnsWhere(headings, [&](const std::string& heading) {
    const std::vector<std::string> words = WordsOf(heading);
    return !words.empty() && words.back() == word;
  });
}

// A board alone does not count: it is the first field of a FEN that has tabs for spaces.
bool IsFen(absl::string_view cell) {
  return !IsLink(cell) && LooksLikePosition(cell) && absl::StrContains(cell, ' ');
}

bool IsLinkToPosition(absl::string_view cell) { return IsLink(cell) && LooksLikePosition(cell); }

// The columns that hold FENs; or else links; or else games.
std::vector<size_t> ColumnsOfRecords(const Cells& row) {
  for (auto test : {IsFen, IsLinkToPosition, LooksLikeGame}) {
    if (std::vector<size_t> columns = ColumnsWhere(row, test); !columns.empty()) return columns;
  }
  return {};
}

// The start of a file, which is all that its layout is told from.
struct Start {
  struct Line {
    size_t index;
    std::string text;
  };

  std::vector<Line> above;   // Titles, headings and records too faulty to be recognised.
  std::string first_record;  // The first line with a position or a game; empty if none is near.
};

Start PeekAtStart(Lines& lines) {
  Start start;
  size_t bytes = 0;
  for (size_t index = 0; index < kMaxLinesHeld && start.above.size() < kLinesExamined; ++index) {
    const TextLine* line = lines.Peek(index);
    if (line == nullptr || bytes > kMaxBytesHeld) break;
    const std::string& text = line->text;
    bytes += text.size();
    if (IsBlankOrComment(text)) continue;
    const auto has_record = [&](char d) { return !ColumnsOfRecords(CellsOf(text, d)).empty(); };
    if (LooksLikeGame(text) || FindPosition(text) || std::ranges::any_of(kDelimiters, has_record)) {
      start.first_record = text;
      break;
    }
    start.above.push_back({index, text});
  }
  return start;
}

bool IsJson(absl::string_view first_line) {
  first_line = absl::StripAsciiWhitespace(first_line);
  return first_line == "[" || first_line == "{" || absl::StartsWith(first_line, "{\"") ||
         absl::StartsWith(first_line, "[{");
}

// The columns that the user asked for, or else those with a heading that leaves no doubt.
std::vector<size_t> ColumnsAnnounced(const Cells& headings, const std::string& wanted) {
  if (wanted.empty()) return ColumnsNamed(headings, {"fen", "epd", "pgn", "moves"});
  return ColumnsWhere(headings, [&](const std::string& heading) {
    return absl::EqualsIgnoreCase(heading, wanted);
  });
}

// Of the lines above the first record that pass `test`, the one with the most cells filled, which
// tells headings from a title. On a tie it is the first, so that no faulty row goes unreported.
template <typename Test>
std::optional<TableLayout> FindHeadings(const Start& start, char delimiter, Test test) {
  const auto filled = [](const Cells& cells) {
    return cells.size() - std::ranges::count(cells, "");
  };
  std::optional<TableLayout> best;
  for (const Start::Line& line : start.above) {
    Cells cells = CellsOf(line.text, delimiter);
    if (!test(cells) || (best && filled(cells) <= filled(best->headings))) continue;
    best = TableLayout{delimiter, line.index + 1, std::move(cells)};
  }
  return best;
}

// A table with no heading that announces its positions, if the first record is a row of one.
std::optional<TableLayout> TableByContents(const Start& start, char delimiter) {
  const std::string& line = start.first_record;
  const Cells row = CellsOf(line, delimiter);
  const Column column = FirstOf(ColumnsOfRecords(row));
  if (row.size() < 2 || !column) return std::nullopt;
  // EPD operations and PGN comments may hold any delimiter.
  const bool record_leads = LooksLikePosition(line) || LooksLikeGame(line);
  if (record_leads && row[0].find_first_of(";\"#{") != std::string::npos) return std::nullopt;
  const bool needs_headings = record_leads && (LooksLikeGame(line) || absl::StrContains(line, ';'));

  std::optional<TableLayout> headed = FindHeadings(start, delimiter, [&](const Cells& cells) {
    if (cells.size() < (needs_headings ? row.size() : std::max<size_t>(*column + 1, 2)))
      return false;
    return !cells[*column].empty() && !absl::StrContains(cells[*column], '/');
  });
  if (headed || needs_headings) return headed;
  return TableLayout{.delimiter = delimiter, .id = *column == 0 ? 1 : 0};
}

std::optional<TableLayout> FindTable(const Start& start, const std::string& wanted) {
  for (char delimiter : kDelimiters) {
    auto table = FindHeadings(start, delimiter, [&](const Cells& cells) {
      return cells.size() > 1 && !ColumnsAnnounced(cells, wanted).empty();
    });
    if (table) return table;
  }
  for (char delimiter : kDelimiters) {
    auto table = TableByContents(start, delimiter);
    if (table && wanted.empty()) return table;
  }
  // One column, which a spreadsheet may have headed or quoted.
  auto table = FindHeadings(
      start, '\t', [&](const Cells& cells) { return !ColumnsAnnounced(cells, wanted).empty(); });
  if (table || !wanted.empty() || !absl::StartsWith(start.first_record, "\"")) return table;
  return TableLayout{.delimiter = '\t'};
}

absl::Status AssignColumns(TableLayout& table, const Cells& row, const std::string& wanted) {
  const Cells& headings = table.headings;
  table.variant = FirstOf(ColumnsNamed(headings, {"ruleset", "variant"}));
  table.player = FirstOf(ColumnsNamed(headings, {"player", "playername", "proposer"}));
  if (!table.id) table.id = FirstOf(ColumnsNamed(headings, {"id", "name", "label", "title"}));
  if (!table.id) table.id = FirstOf(ColumnsNamed(headings, {"puzzleid", "opening", "event"}));
  if (!table.id) table.id = FirstOf(ColumnsEndingIn(headings, "name"));
  if (!wanted.empty()) {
    table.fen = table.pgn = FirstOf(ColumnsAnnounced(headings, wanted));
    return absl::OkStatus();
  }

  std::vector<size_t> columns = ColumnsNamed(headings, {"fen", "epd"});
  if (columns.empty()) columns = ColumnsEndingIn(headings, "fen");
  if (columns.empty()) columns = ColumnsWhere(row, IsFen);
  if (columns.empty()) columns = ColumnsNamed(headings, {"pgn", "moves"});
  if (columns.empty()) columns = ColumnsOfRecords(row);
  if (columns.size() > 1) {
    const auto name = [&](size_t column) {
      return column < headings.size() ? Quoted(headings[column])
                                      : absl::StrCat("column ", column + 1);
    };
    return Invalid("both ", name(columns[0]), " and ", name(columns[1]),
                   " could hold the positions; choose one by its heading with --column");
  }
  table.fen = FirstOf(columns);
  table.pgn = FirstOf(ColumnsNamed(headings, {"pgn", "moves"}));
  return absl::OkStatus();
}

}  // namespace

bool IsCodeFence(absl::string_view line) { return absl::StartsWith(line, "```"); }

bool IsBlankOrComment(absl::string_view line) {
  line = absl::StripLeadingAsciiWhitespace(line);
  if (!absl::ConsumePrefix(&line, "#")) return line.empty() || IsCodeFence(line);
  // In a table, "#" may head a column and "#12" name a row.
  const size_t end = line.find_first_not_of("0123456789");
  if (line.find_first_of("\t,;|") == absl::string_view::npos) return true;
  return !absl::StrContains(end == 0 ? "\t,;|" : "\t,;| :.", line[end]);
}

absl::StatusOr<Layout> FindLayout(Lines& lines, const std::string& column) {
  const Start start = PeekAtStart(lines);
  const std::string& first = start.first_record;
  if (PgnParser::IsTagLine(first)) return Layout{Layout::kPgn};
  if (!LooksLikeGame(first) && IsJson(start.above.empty() ? first : start.above[0].text)) {
    return Invalid("JSON is not read; give FEN, EPD, PGN or CSV");
  }
  if (std::optional<TableLayout> table = FindTable(start, column)) {
    TABIYA_RETURN_IF_ERROR(AssignColumns(*table, CellsOf(first, table->delimiter), column));
    return Layout{Layout::kTable, *std::move(table)};
  }
  if (!column.empty()) return Invalid("no column is headed ", Quoted(column));
  return Layout{LooksLikeGame(first) && !FindPosition(first) ? Layout::kPgn : Layout::kList};
}

}  // namespace tabiya
