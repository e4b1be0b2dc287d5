#include "engine/input/reader.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/input/layout.h"
#include "engine/status.h"

namespace tabiya {
namespace {

struct Source {
  std::unique_ptr<Lines> lines;
  InputOptions options;
};

class ListReader : public RecordReader {
 public:
  explicit ListReader(Source source) : source_(std::move(source)) {}

 private:
  std::optional<Record> Read() override {
    while (const std::optional<TextLine> line = source_.lines->Next()) {
      if (line->too_long) return Record{line->number, "", Invalid(Lines::TooLongMessage())};
      const absl::string_view text = absl::StripAsciiWhitespace(line->text);
      if (!text.empty() && text[0] != '#') return RecordOfText(text, line->number, source_.options);
    }
    return std::nullopt;
  }

  Source source_;
};

class PgnReader : public RecordReader {
 public:
  explicit PgnReader(Source source) : source_(std::move(source)) {}

 private:
  std::optional<Record> Read() override {
    std::optional<PgnGame> game;
    while (!(game = parser_.Take()) && !finished_) {
      const std::optional<TextLine> line = source_.lines->Next();
      finished_ = !line;
      if (!line) {
        parser_.Finish();
      } else if (line->too_long) {
        parser_.FailMoves(line->number, Lines::TooLongMessage());
      } else {
        parser_.AddLine(line->text, line->number);
      }
    }
    if (!game) return std::nullopt;
    return RecordOfGame(*game, source_.options);
  }

  Source source_;
  PgnParser parser_;
  bool finished_ = false;
};

class TableReader : public RecordReader {
 public:
  TableReader(Source source, TableLayout layout)
      : source_(std::move(source)), layout_(std::move(layout)), parser_(layout_.delimiter) {
    for (size_t i = 0; i < layout_.preamble_lines; ++i) source_.lines->Next();
  }

 private:
  std::optional<Record> Read() override {
    while (const TextLine* first = source_.lines->Peek(0)) {
      const int64_t line = first->number;
      if (!first->too_long && IsBlankOrComment(first->text)) {
        source_.lines->Next();
        continue;
      }
      const absl::StatusOr<Cells> cells = TakeRow();
      if (!cells.ok()) return Record{line, "", cells.status()};
      const bool empty = std::ranges::all_of(*cells, &std::string::empty);
      if (!empty && *cells != layout_.headings) return RecordOfRow(*cells, line);
    }
    return std::nullopt;
  }

  // Takes the lines of one row. If its quotes do not close, it takes only the first, so that a
  // stray quote does not swallow the rows below.
  absl::StatusOr<Cells> TakeRow() {
    size_t bytes = 0;
    for (size_t count = 0; const TextLine* line = source_.lines->Peek(count); ++count) {
      bytes += line->text.size() + 1;
      if (line->too_long || bytes > Lines::kMaxLineBytes + 1) break;
      if (count > 0 && IsWholeRow(line->text)) break;
      if (std::optional<Cells> cells = parser_.AddLine(line->text)) {
        for (size_t i = 0; i <= count; ++i) source_.lines->Next();
        return *std::move(cells);
      }
    }
    parser_.Reset();
    const bool too_long = source_.lines->Peek(0)->too_long;
    source_.lines->Next();
    return Invalid(too_long ? Lines::TooLongMessage() : "a quote is not closed");
  }

  bool IsWholeRow(absl::string_view line) const {
    const std::optional<Cells> cells = CsvParser(layout_.delimiter).AddLine(line);
    if (!cells || cells->size() < std::max<size_t>(layout_.headings.size(), 2)) return false;
    return LooksLikePosition(Cell(*cells, layout_.fen)) || LooksLikeGame(Cell(*cells, layout_.pgn));
  }

  static std::string Cell(const Cells& cells, std::optional<size_t> column) {
    return column && *column < cells.size() ? cells[*column] : "";
  }

  Record RecordOfRow(const Cells& cells, int64_t line) const {
    std::string text = Cell(cells, layout_.fen);
    if (text.empty()) {
      text = Cell(cells, layout_.pgn);
      // Moves may come without their numbers.
      if (!text.empty() && !LooksLikeGame(text) && !LooksLikePosition(text)) text = "1. " + text;
    }
    Record record = RecordOfText(text, line, source_.options, Cell(cells, layout_.variant));
    if (std::string id = Cell(cells, layout_.id); !id.empty()) record.id = std::move(id);
    return record;
  }

  Source source_;
  TableLayout layout_;
  CsvParser parser_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<RecordReader>> RecordReader::Open(std::istream& input,
                                                                 const InputOptions& options) {
  Source source{nullptr, options};
  TABIYA_ASSIGN_OR_RETURN(source.lines, Lines::Open(input, options.encoding));
  TABIYA_ASSIGN_OR_RETURN(Layout layout, FindLayout(*source.lines, options.column));
  if (layout.kind == Layout::kList) return std::make_unique<ListReader>(std::move(source));
  if (layout.kind == Layout::kPgn) return std::make_unique<PgnReader>(std::move(source));
  return std::make_unique<TableReader>(std::move(source), std::move(layout.table));
}

std::optional<Record> RecordReader::Next() {
  std::optional<Record> record = Read();
  if (record && absl::StrContains(record->id, "\uFFFD")) {
    record->warnings.emplace_back(
        "the name has bytes of another encoding; name it, as in --encoding windows-1252");
  }
  return record;
}

}  // namespace tabiya
