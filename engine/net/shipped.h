// The nets that are built into the program.
#pragma once

#include <memory>
#include <string>

#include "engine/net/net.h"
#include "engine/rules/rule_set.h"

namespace tabiya {

// Null where the classical evaluation is the one that ships.
std::shared_ptr<const Net> ShippedNet(const RuleSet& rule_set);
// Empty where it is null.
std::string ShippedNetHash(const RuleSet& rule_set);

// Of all the nets that the variant's rule sets use.
std::string ShippedNetHashes(const Variant& variant);

}  // namespace tabiya
