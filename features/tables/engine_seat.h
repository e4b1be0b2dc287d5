// What the engine does at a table.
#pragma once

#include <optional>

#include "features/proposals/rules/policy.h"
#include "tabiya/v1/tables.pb.h"

namespace tabiya {

// Those of the shipped proposals and the standard array that the policy allows, as FENs.
std::vector<std::string> EngineProposals(const Policy& policy);

// Its next action, if it has one. `seen` is the table as its own seat sees it.
std::optional<v1::TableAction> EngineAction(const v1::Table& seen, uint64_t seed);

}  // namespace tabiya
