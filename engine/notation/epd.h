// Extended Position Description: a FEN, with or without its counters, then operations.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/board/fen.h"

namespace tabiya {

struct Operation {
  std::string code;
  std::string operands;  // As written, with their quotes.

  bool operator==(const Operation&) const = default;
};

struct Epd {
  std::string fen;  // With the counters of hmvc and fmvn, which are not among the operations.
  std::vector<Operation> operations;

  // The text of the first operation with `code`, unquoted; empty if there is none.
  std::string Text(absl::string_view code) const;
};

// Splits a line. The FEN is not checked. A '#' that starts a word outside quotes ends the line,
// unless it stands for a mate in bm or am.
absl::StatusOr<Epd> ParseEpd(absl::string_view line, Warnings& warnings);

// "bm Qg6; id "WAC.001";"
absl::StatusOr<std::vector<Operation>> ParseOperations(absl::string_view text, Warnings& warnings);
std::string FormatOperations(const std::vector<Operation>& operations);

// Four fields and the variant's own, the operations, and the counters as hmvc and fmvn.
std::string FormatEpd(const Epd& epd);

// Text as one quoted string of EPD or PGN, on one line; and back.
std::string QuoteText(absl::string_view text);
std::string UnquoteText(absl::string_view text);

}  // namespace tabiya
