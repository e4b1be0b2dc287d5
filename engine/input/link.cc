#include "engine/input/link.h"

#include <algorithm>
#include <span>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "engine/rules/chess.h"

namespace tabiya {
namespace {

// Lichess writes spaces as underscores, and browsers as plus signs or %20.
std::string Unescaped(absl::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const absl::string_view digits = absl::ClippedSubstr(text, at + 1, 2);
    if (text[at] == '%' && digits.size() == 2 &&
        std::ranges::all_of(digits, absl::ascii_isxdigit)) {
      const char c = absl::HexStringToBytes(digits)[0];
      plain += absl::ascii_isprint(c) ? c : '?';
      at += 2;
    } else {
      plain += text[at] == '_' || text[at] == '+' ? ' ' : text[at];
    }
  }
  return plain;
}

std::string Parameter(absl::string_view query, absl::string_view name) {
  for (absl::string_view pair : absl::StrSplit(query, '&')) {
    if (absl::ConsumePrefix(&pair, name) && absl::ConsumePrefix(&pair, "=")) return Unescaped(pair);
  }
  return "";
}

using Path = std::span<const std::string>;

// The parts of the path after "analysis" or "editor". Anywhere but at its start, as in a game's
// /AbCd1234/black/analysis, they are about something that the address does not hold.
std::optional<Path> BoardPath(Path path) {
  if (!path.empty() && path[0].ends_with(':')) path = path.subspan(1);
  if (!path.empty()) path = path.subspan(1);                         // The host.
  if (!path.empty() && path[0].size() == 2) path = path.subspan(1);  // A language.
  if (path.empty() || (path[0] != "analysis" && path[0] != "editor")) return std::nullopt;
  return path.subspan(1);
}

// A rank of a FEN has only piece letters and digits.
bool NamesAVariant(const std::string& part) {
  return part != "pgn" && part.find_first_not_of("KQRBNPkqrbnp0123456789") != std::string::npos;
}

void ReadLichessPath(Path path, absl::string_view fragment, SiteLink& link) {
  if (path.empty()) return;
  if (path[0] != "pgn") {
    link.position = absl::StrJoin(path, "/");
    return;
  }
  const std::string moves = absl::StrJoin(path.subspan(1), "/");
  if (moves.empty()) return;
  link.position = absl::StrCat("1. ", absl::StripPrefix(moves, "1."));
  if (int ply = 0; absl::SimpleAtoi(fragment, &ply) && ply >= 0) link.ply = ply;
}

}  // namespace

bool IsLink(absl::string_view text) {
  return absl::StartsWithIgnoreCase(text, "https://") ||
         absl::StartsWithIgnoreCase(text, "http://") ||
         absl::StartsWithIgnoreCase(text, "lichess.org/") ||
         absl::StartsWithIgnoreCase(text, "www.");
}

absl::StatusOr<SiteLink> ParseLink(absl::string_view text) {
  using Halves = std::pair<absl::string_view, absl::string_view>;
  const auto [page, fragment] = Halves(absl::StrSplit(text, absl::MaxSplits('#', 1)));
  const auto [address, query] = Halves(absl::StrSplit(page, absl::MaxSplits('?', 1)));
  SiteLink link{Parameter(query, "fen"), Parameter(query, "variant")};
  const std::vector<std::string> path = absl::StrSplit(Unescaped(address), '/', absl::SkipEmpty());
  std::optional<Path> board = BoardPath(path);
  const bool is_lichess = absl::StrContains(absl::AsciiStrToLower(address), "lichess.org/");
  if (board && !board->empty() && NamesAVariant(board->front()) &&
      (is_lichess || board->size() == 1)) {
    link.variant = board->front();
    board = board->subspan(1);
  }
  if (const auto part = std::ranges::find(path, "variants"); path.end() - part > 1)
    link.variant = part[1];
  if (link.position.empty() && board && is_lichess) ReadLichessPath(*board, fragment, link);
  if (const std::string array = Parameter(query, "position");
      link.position.empty() && board && !array.empty() && link.variant == "chess960") {
    int number = 0;
    if (!absl::SimpleAtoi(array, &number) || number < 0 || number >= Chess960::kArrays)
      return Invalid("a Chess960 position has a number from 0 to 959, not ", Quoted(array));
    link.position = Chess960::ArrayFen(number);
  }
  if (link.position.empty() || IsLink(link.position)) {
    return Invalid("the link holds no position; copy the FEN, or the address of an analysis board");
  }
  return link;
}

}  // namespace tabiya
