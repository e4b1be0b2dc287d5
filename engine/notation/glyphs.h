// Numeric annotation glyphs, from the symbols that people write for them.
#pragma once

#include <optional>
#include <vector>

#include "absl/strings/string_view.h"

namespace tabiya {

// "!?±" is 5 and 16, and "$14" is 14. A mark for check has no number. Nothing if a symbol is
// unknown.
std::optional<std::vector<int>> ParseGlyphs(absl::string_view symbols);

}  // namespace tabiya
