#include "stats/diversity.h"

#include <gtest/gtest.h>

#include <map>

#include "base/random.h"

namespace tabiya {
namespace {

TEST(Diversity, TheIntervalCoversTheEffectiveNumberOfKinds) {
  Random random(3);
  // Half of the draws are of a tenth of the kinds.
  for (const int kinds : {100, 1000, 1'000'000}) {
    const double truth = kinds / (0.1 * 5.5 * 5.5 + 0.9 * 0.5 * 0.5);
    int covered = 0;
    for (int trial = 0; trial < 300; ++trial) {
      std::map<uint64_t, int64_t> drawn;
      for (int i = 0; i < 500; ++i)
        ++drawn[random.Below(random.Below(2) == 0 ? kinds : kinds / 10)];
      std::vector<int64_t> counts;
      for (const auto& [kind, count] : drawn) counts.push_back(count);
      const Diversity diversity = DiversityOf(counts);
      covered += diversity.low <= truth && truth <= diversity.high;
    }
    EXPECT_GE(covered, 280) << kinds;
  }
}

}  // namespace
}  // namespace tabiya
