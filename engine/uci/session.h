// The Universal Chess Interface.
#pragma once

#include <iosfwd>

#include "engine/rules/rule_set.h"

namespace tabiya {

// Answers commands until `quit` or the end of the input. A search with a limit is finished even if
// the input ends first, so that commands can be piped in.
void RunUci(std::istream& input, std::ostream& output, const RuleSet& rule_set);

}  // namespace tabiya
