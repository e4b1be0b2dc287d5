// A position to be searched, and the steps that the search leaves out.
#pragma once

#include <vector>

#include "engine/rules/position.h"

namespace tabiya {

struct SearchQuery {
  Position position;
  std::vector<Step> excluded;  // Not all of its steps.
};

}  // namespace tabiya
