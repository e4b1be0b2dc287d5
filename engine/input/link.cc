#include "engine/input/link.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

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
  auto part =
      std::ranges::find_if(path, [](const auto& p) { return p == "analysis" || p == "editor"; });
  // Another site's board, or one given by its Chess960 number, must not pass for the start.
  const bool in_path = absl::StrContains(absl::AsciiStrToLower(address), "lichess.org/") &&
                       part != path.end() && Parameter(query, "position").empty();
  if (link.position.empty() && in_path) {
    ++part;
    if (part != path.end() && *part == "pgn") {
      link.position = "1. " + absl::StrJoin(part + 1, path.end(), " ");
      if (int ply = 0; absl::SimpleAtoi(fragment, &ply) && ply >= 0) link.ply = ply;
    } else {
      if (path.end() - part == 1 || path.end() - part == 9) link.variant = *part++;
      link.position = part == path.end() ? "startpos" : absl::StrJoin(part, path.end(), "/");
    }
  }
  if (link.position.empty() || IsLink(link.position)) {
    return Invalid("the link holds no position; copy the FEN, or the address of an analysis board");
  }
  return link;
}

}  // namespace tabiya
