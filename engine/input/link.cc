#include "engine/input/link.h"

#include <algorithm>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/status.h"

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

absl::StatusOr<Link> ParseLink(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text.substr(0, text.find('#')), absl::MaxSplits('?', 1));
  Link link{Parameter(parts.second, "fen"), Parameter(parts.second, "variant")};
  const std::vector<std::string> path =
      absl::StrSplit(Unescaped(parts.first), '/', absl::SkipEmpty());
  auto part =
      std::ranges::find_if(path, [](const auto& p) { return p == "analysis" || p == "editor"; });
  if (link.position.empty() && part != path.end()) {
    if (++part != path.end() && *part == "pgn") {
      link.position = "1. " + absl::StrJoin(part + 1, path.end(), " ");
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
