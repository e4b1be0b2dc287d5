// The fair proposals that the product has found.
#pragma once

#include <vector>

#include "engine/rules/position.h"

namespace tabiya {

const std::vector<Position>& ShippedProposals();

}  // namespace tabiya
