// The rules that a policy may set.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "engine/rules/position.h"

namespace tabiya {

struct PolicyRule {
  std::string name;  // As TABLE.KEY.
  // A limit takes a number. Any other rule takes "allow" or "bar".
  bool is_limit;
  // Why the proposal breaks the rule, if it does.
  std::function<std::optional<std::string>(const Position& proposal, int limit)> check;
};

std::span<const PolicyRule> PolicyRules();

}  // namespace tabiya
