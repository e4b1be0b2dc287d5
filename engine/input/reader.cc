#include "engine/input/reader.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/status.h"
#include "engine/input/layout.h"
#include "engine/input/link.h"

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
      if (text.empty() || text[0] == '#' || IsCodeFence(text)) continue;
      if (absl::StartsWith(text, "id ") && NextBegins("epd ")) {
        Record record = RecordOfPerftTest(*source_.lines->Next());
        record.id = std::string(text.substr(3));
        return record;
      }
      if (absl::StartsWith(text, "epd ") && NextBegins("perft ")) return RecordOfPerftTest(*line);
      return RecordOfText(text, line->number, source_.options);
    }
    return std::nullopt;
  }

  bool NextBegins(absl::string_view word) const {
    const TextLine* next = source_.lines->Peek(0);
    return next != nullptr && absl::StartsWith(next->text, word);
  }

  // A line "epd FEN", and then lines "perft DEPTH COUNT".
  Record RecordOfPerftTest(const TextLine& line) const {
    while (NextBegins("perft ")) source_.lines->Next();
    return RecordOfText(absl::StripLeadingAsciiWhitespace(line.text).substr(4), line.number,
                        source_.options);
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
      } else if (!IsCodeFence(line->text)) {
        parser_.AddLine(line->text, line->number);
      }
    }
    if (!game) return std::nullopt;
    return RecordOfGame(*std::move(game), source_.options);
  }

  Source source_;
  PgnParser parser_;
  bool finished_ = false;
};

class TableReader : public RecordReader {
 public:
  TableReader(Source source, TableLayout layout)
      : source_(std::move(source)), layout_(std::move(layout)) {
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
      if (!std::ranges::all_of(*cells, IsFiller) && *cells != layout_.headings) {
        return RecordOfRow(*cells, line);
      }
    }
    return std::nullopt;
  }

  // Empty, or part of a rule drawn across the table.
  static bool IsFiller(const std::string& cell) {
    return cell.find_first_not_of("-=:+") == std::string::npos;
  }

  // Takes the lines of one row. If its quotes do not close, it takes only the first, so that a
  // stray quote does not swallow the rows below.
  absl::StatusOr<Cells> TakeRow() {
    TextLine first = *source_.lines->Next();
    if (first.too_long) return Invalid(Lines::TooLongMessage());
    std::string& row = first.text;
    if (std::optional<Cells> cells = ParseRow(row, layout_.delimiter)) return *std::move(cells);

    size_t taken = 0;
    for (auto quotes = std::ranges::count(row, '"'); quotes % 2 != 0; ++taken) {
      const TextLine* line = source_.lines->Peek(taken);
      if (line == nullptr || line->too_long) break;
      if (row.size() + line->text.size() >= Lines::kMaxLineBytes) {
        return Invalid("a quote is not closed within ", Lines::kMaxLineBytes, " bytes");
      }
      absl::StrAppend(&row, "\n", line->text);
      quotes += std::ranges::count(line->text, '"');
    }
    std::optional<Cells> cells = ParseRow(row, layout_.delimiter);
    if (!cells) return Invalid("a quote is not closed");
    for (; taken > 0; --taken) source_.lines->Next();
    return *std::move(cells);
  }

  static std::string Cell(const Cells& cells, std::optional<size_t> column) {
    return column && *column < cells.size() ? cells[*column] : "";
  }

  std::string PositionText(const Cells& cells) const {
    std::string text = Cell(cells, layout_.fen);
    if (!text.empty() && layout_.fen != layout_.pgn) return text;
    text = Cell(cells, layout_.pgn);
    // Moves may come without their numbers.
    const bool bare_moves = std::ranges::any_of(text, absl::ascii_isalpha) && !IsLink(text) &&
                            !LooksLikeGame(text) && !LooksLikePosition(text) && text != "startpos";
    return bare_moves ? "1. " + text : text;
  }

  static std::string Name(const Cells& cells, std::optional<size_t> column) {
    std::string name = Cell(cells, column);
    std::ranges::replace(name, '\n', ' ');
    // The apostrophe that keeps a spreadsheet from running the name as a formula.
    if (name.size() > 1 && name[0] == '\'' && absl::StrContains("=+-@", name[1])) name.erase(0, 1);
    return name;
  }

  bool Overflows(const Cells& cells) const {
    const size_t width = layout_.headings.size();
    return width > 0 && cells.size() > width &&
           !std::all_of(cells.begin() + width, cells.end(), IsFiller);
  }

  Record RecordOfRow(const Cells& cells, int64_t line) const {
    const std::string text = PositionText(cells);
    const Context beside{Cell(cells, layout_.variant),
                         layout_.fen != layout_.pgn ? Cell(cells, layout_.pgn) : ""};
    Record record = text.empty()
                        ? Record{line, "", Invalid("the row's cell for the position is empty")}
                        : RecordOfText(text, line, source_.options, beside);
    if (std::string name = Name(cells, layout_.id); !name.empty()) record.id = std::move(name);
    record.player = Name(cells, layout_.player);
    if (Overflows(cells)) {
      const std::string remark =
          absl::StrCat("the row has ", cells.size(), " cells under ", layout_.headings.size(),
                       " headings; put quotes round text that holds the separator");
      if (record.position.ok()) {
        record.warnings.push_back(remark);
      } else {
        record.position = Invalid(record.position.status().message(), "; ", remark);
      }
    }
    return record;
  }

  Source source_;
  TableLayout layout_;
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
  if (!record) return record;
  const char* const hint = "bytes of another encoding; name it, as in --encoding windows-1252";
  record->id = ValidUtf8(record->id);
  if (absl::StrContains(record->id, "\uFFFD"))
    record->warnings.push_back(absl::StrCat("the name has ", hint));
  for (std::string& warning : record->warnings) warning = ValidUtf8(warning);
  for (Operation& operation : record->operations)
    operation.operands = ValidUtf8(operation.operands);
  if (!record->position.ok()) {
    const std::string error = ValidUtf8(record->position.status().message());
    const bool misread = absl::StrContains(error, "\uFFFD");
    record->position = Invalid(error, misread ? "; the record has " : "", misread ? hint : "");
  }
  return record;
}

}  // namespace tabiya
