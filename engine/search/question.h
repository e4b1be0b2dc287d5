// A position to be searched.
#pragma once

#include <vector>

#include "engine/rules/position.h"

namespace tabiya {

struct Question {
  Position position;
  std::vector<Step> excluded;  // Not all of its steps.
};

}  // namespace tabiya
