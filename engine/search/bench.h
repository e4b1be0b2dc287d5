// A fixed set of searches. Its node count is a signature that changes only when the search does.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/rules/position.h"

namespace tabiya {

inline constexpr int kBenchDepth = 12;

// Openings, middlegames and endings of the rule set.
std::vector<Position> BenchPositions(const RuleSet& rule_set);

// The nodes that a fresh searcher spends on one of them.
uint64_t BenchNodes(const Position& position, int depth);

}  // namespace tabiya
