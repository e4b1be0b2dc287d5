// Positions in the addresses of Lichess's analysis board and editor. Nothing is fetched.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tabiya {

struct SiteLink {
  std::string position;    // A FEN, or moves that begin with "1. ".
  std::string variant;     // Lichess's name for it, or empty.
  std::optional<int> ply;  // The board shows the game after this many of its moves.
};

bool IsLink(absl::string_view text);

// Any site's address with a `fen` parameter is read too.
absl::StatusOr<SiteLink> ParseLink(absl::string_view text);

}  // namespace tabiya
