// How many kinds there are, from a sample in which some recur.
#pragma once

#include <cstdint>
#include <vector>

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

}  // namespace tabiya
