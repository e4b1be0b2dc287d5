// The nets that are built into the program.
#pragma once

#include <memory>
#include <string>

#include "engine/net/net.h"
#include "engine/rules/rule_set.h"

namespace tabiya {

// Null where the classical evaluation is the one that ships.
std::shared_ptr<const Net> ShippedNet(const RuleSet& rule_set);

// Names all of them, and which variant has which.
std::string ShippedNetsHash();

}  // namespace tabiya
