// Names for contents: nets, and outside engines' programs.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace tabiya {

// SHA-256, in hexadecimal.
std::string ContentHash(absl::string_view bytes);

}  // namespace tabiya
