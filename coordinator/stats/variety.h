// How many kinds there are, from a sample in which some recur.
#pragma once

#include <cstdint>
#include <vector>

#include "coordinator/stats/score_interval.h"

namespace tabiya {

struct Variety {
  int64_t samples = 0;
  int64_t seen = 0;
  double at_least = 0;  // Chao's lower bound on all the kinds, seen or not.
  // So many equally likely kinds would coincide as often as these do; and its 95% interval. The
  // last, and with no coincidence the first, may be infinite.
  double effective = 0;
  double low = 0;
  double high = 0;
};

// `counts` are of the kinds that were seen, in independent draws.
Variety VarietyOf(const std::vector<int64_t>& counts);

// The collision entropy in bits, which is at most Shannon's and, unlike that, can be told from a
// sample that sees few of the kinds. With no coincidence, its value is as with one.
ScoreEstimate EntropyOf(const std::vector<int64_t>& counts);

// How many kinds a sample of this size sees, on average.
ScoreEstimate DistinctOf(const std::vector<int64_t>& counts);

}  // namespace tabiya
