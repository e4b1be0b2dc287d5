// What other programs, and people, call the rule sets.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace tabiya {

// Tabiya's own text for `name`, which may have options. Case, spaces and hyphens do not matter. A
// name that is unknown comes back in lower case.
std::string OwnNameFor(absl::string_view name);

}  // namespace tabiya
