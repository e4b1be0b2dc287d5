// Richness and diversity: how many kinds there are, from a sample in which some recur.
#pragma once

#include <cstdint>
#include <vector>

#include "stats/score_interval.h"

namespace tabiya {

struct Diversity {
  int64_t samples = 0;
  int64_t richness = 0;  // The kinds that were seen.
  double chao1 = 0;      // Chao's lower bound on all the kinds, seen or not.
  // The effective number of kinds: so many equally likely ones would coincide as often as these do.
  // With its 95% interval. The last, and with no coincidence the first, may be infinite.
  double inverse_simpson = 0;
  double low = 0;
  double high = 0;
};

// `counts` are of the kinds that were seen, in independent draws.
Diversity DiversityOf(const std::vector<int64_t>& counts);

// The collision entropy in bits, which is at most Shannon's and, unlike that, can be told from a
// sample that sees few of the kinds. With no coincidence, its value is as with one.
ScoreEstimate CollisionEntropy(const std::vector<int64_t>& counts);

// How many kinds a sample of this size sees, on average.
ScoreEstimate ExpectedRichness(const std::vector<int64_t>& counts);

}  // namespace tabiya
