// Many rule sets in one text, as in delay:rules=*,delays=random|die.
#pragma once

#include "engine/rules/rule_set.h"

namespace tabiya {

// Every combination, with the last option changing fastest. Fails if there are more than `most`.
absl::StatusOr<std::vector<RuleSet>> Sweep(const std::string& text, size_t most);

}  // namespace tabiya
