// A fixed set of searches. Its node count is a signature that changes only when the search does.
#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "engine/search/search.h"

namespace tabiya {

inline constexpr int kBenchDepth = 12;

// Openings, middlegames and endings of the rule set.
std::vector<Position> BenchPositions(const RuleSet& rule_set);

struct BenchWork {
  uint64_t nodes = 0;
  std::chrono::duration<double> time{};  // Without that of setting up.
};

// What a fresh searcher spends on each of them, summed.
BenchWork Bench(const std::vector<Position>& positions, int depth,
                const NetChoice& net = std::nullopt);

// The count for chess at a small depth. A build or a machine that searches wrongly gets another.
uint64_t BenchSignature();

}  // namespace tabiya
