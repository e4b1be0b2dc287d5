// The tunable parameters of the search, by name.
#pragma once

#include <map>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "engine/rules/rule_set.h"
#include "engine/search/search.h"

namespace tabiya {

struct SearchParameters;

struct Tunable {
  const char* name;
  int SearchParameters::* member;
  int least;
  int most;
};

std::span<const Tunable> Tunables();
// An error lists the names.
absl::StatusOr<const Tunable*> TunableNamed(const std::string& name);

// From an engine's options. Fails unless each names a parameter, and is within its range.
absl::StatusOr<ParameterValues> ParseParameters(const std::map<std::string, std::string>& options);

// Those shipped for the rule set's variant, but for `changed`, which must be valid.
SearchParameters ParametersOf(const RuleSet& rule_set, const ParameterValues& changed = {});

}  // namespace tabiya
