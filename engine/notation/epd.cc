#include "engine/notation/epd.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/lines.h"
#include "base/status.h"

namespace tabiya {
namespace {

absl::string_view NextWord(absl::string_view& text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return text.substr(0, text.find_first_of(" \t;"));
}

bool IsCounter(absl::string_view word) {
  absl::ConsumePrefix(&word, "-");
  return !word.empty() && absl::ascii_isdigit(word[0]);
}

// "bm #2" is a mate in two, and "bm Ra8 #;" has its mark set apart.
bool IsMateMark(absl::string_view operation, size_t at) {
  const absl::string_view rest = operation.substr(at + 1);
  return (absl::StartsWith(operation, "bm ") || absl::StartsWith(operation, "am ")) &&
         (absl::StartsWith(rest, ";") || IsCounter(rest));
}

// The length of the first operation of `text`, up to its semicolon, a comment or the end.
absl::StatusOr<size_t> OperationLength(absl::string_view text) {
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (quoted && text[at] == '\\' && text.find('"', at + 2) != absl::string_view::npos) {
      ++at;
    } else if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted) {
      const bool comment = text[at] == '#' && (at == 0 || absl::ascii_isspace(text[at - 1])) &&
                           !IsMateMark(text, at);
      if (comment || text[at] == ';') return at;
    }
  }
  if (quoted) return Invalid("a quote is not closed in ", Quoted(text));
  return text.size();
}

// Removes the operation `code`, and returns its operand or `otherwise`.
std::string Extract(std::vector<Operation>& operations, absl::string_view code,
                    std::string otherwise) {
  const auto has_code = [&](const Operation& operation) { return operation.code == code; };
  const auto found = std::ranges::find_if(operations, has_code);
  if (found != operations.end()) otherwise = found->operands.empty() ? "?" : found->operands;
  std::erase_if(operations, has_code);
  return otherwise;
}

}  // namespace

std::string QuoteText(absl::string_view text) {
  std::string line = absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}});
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  return absl::StrCat("\"", line, "\"");
}

std::string UnquoteText(absl::string_view text) {
  if (text.size() < 2 || text.front() != '"' || text.back() != '"') return std::string(text);
  return absl::StrReplaceAll(text.substr(1, text.size() - 2), {{"\\\\", "\\"}, {"\\\"", "\""}});
}

std::string Epd::Text(absl::string_view code) const {
  const auto found = std::ranges::find(operations, code, &Operation::code);
  return found == operations.end() ? "" : UnquoteText(found->operands);
}

absl::StatusOr<std::vector<Operation>> ParseOperations(absl::string_view text, Warnings& warnings) {
  std::vector<Operation> operations;
  while (!(text = absl::StripLeadingAsciiWhitespace(text)).empty() && text[0] != '#') {
    TABIYA_ASSIGN_OR_RETURN(const size_t length, OperationLength(text));
    const absl::string_view operation = absl::StripAsciiWhitespace(text.substr(0, length));
    text.remove_prefix(length);
    absl::ConsumePrefix(&text, ";");
    if (operation.empty()) continue;
    const absl::string_view code = operation.substr(0, operation.find_first_of(" \t="));
    const auto is_name = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
    if (std::ranges::count(code, '/') == 7) return Invalid("the line holds a second position");
    if (code.empty() || !absl::ascii_isalpha(code[0]) || !std::ranges::all_of(code, is_name)) {
      if (warnings.size() < 8) {
        warnings.push_back(absl::StrCat("ignored ", Quoted(operation), ": not an EPD operation"));
      }
      continue;
    }
    const absl::string_view operands = absl::ClippedSubstr(operation, code.size() + 1);
    operations.push_back({std::string(code), std::string(absl::StripAsciiWhitespace(operands))});
  }
  return operations;
}

absl::StatusOr<Epd> ParseEpd(absl::string_view line, Warnings& warnings) {
  std::vector<std::string> fields;
  std::string own_fields;
  for (absl::string_view word = NextWord(line); !word.empty() && word[0] != '#';
       word = NextWord(line)) {
    if (fields.size() >= 4 && absl::StrContains(word, '=')) {
      absl::StrAppend(&own_fields, " ", word);
    } else if (fields.size() < 4 || (fields.size() < 6 && IsCounter(word))) {
      fields.emplace_back(word);
    } else {
      break;
    }
    line.remove_prefix(word.size());
  }
  Epd epd;
  TABIYA_ASSIGN_OR_RETURN(epd.operations, ParseOperations(line, warnings));
  if (fields.size() >= 2) {
    fields.resize(std::max<size_t>(fields.size(), 4), "-");
    if (fields.size() == 4) fields.emplace_back("0");
    if (fields.size() == 5) fields.emplace_back("1");
    fields[4] = Extract(epd.operations, "hmvc", fields[4]);
    fields[5] = Extract(epd.operations, "fmvn", fields[5]);
  }
  epd.fen = absl::StrJoin(fields, " ") + own_fields;
  return epd;
}

std::string FormatOperations(const std::vector<Operation>& operations) {
  return absl::StrJoin(operations, " ", [](std::string* out, const Operation& operation) {
    absl::StrAppend(out, operation.code, operation.operands.empty() ? "" : " ", operation.operands,
                    ";");
  });
}

std::string FormatEpd(const Epd& epd) {
  std::vector<std::string> fields = absl::StrSplit(epd.fen, ' ');
  std::vector<Operation> operations = epd.operations;
  operations.push_back({"hmvc", fields.at(4)});
  operations.push_back({"fmvn", fields.at(5)});
  fields.erase(fields.begin() + 4, fields.begin() + 6);
  return absl::StrCat(absl::StrJoin(fields, " "), " ",
                      WithoutControls(FormatOperations(operations)));
}

}  // namespace tabiya
