// Numbers and users' text, as a terminal shows them.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace tabiya {

// 1,234,567
std::string Grouped(int64_t number);

// "12.3%", of a share.
std::string Percent(double share);

// With no control codes, which a terminal would obey.
std::string Printable(absl::string_view text, bool keep_lines = false);

// In characters; and the text cut to that many, with an ellipsis.
size_t WidthOf(absl::string_view text);
std::string Clipped(absl::string_view text, size_t width);

}  // namespace tabiya
