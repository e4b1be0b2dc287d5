// Effect sizes in points of score, with simultaneous confidence intervals.
#pragma once

#include <optional>

#include "stats/score_interval.h"

namespace tabiya {

struct Effect {
  double size = 0;
  double standard_error = 0;

  // If each of `comparisons` effects gets this interval, all hold together 95 times in 100
  // (Bonferroni).
  ScoreEstimate Interval(int comparisons) const;
};

inline bool ExcludesZero(const ScoreEstimate& interval) {
  return interval.low > 0 || interval.high < 0;
}

// The mean of one set of results less that of an independent one.
Effect DifferenceOfMeans(ScoreCounts one, ScoreCounts other);

// What a trait that either side may have is worth to its owner. White's score is regressed
// on White's trait less Black's, so the first move's edge and the game's one result are allowed
// for.
class Contrast {
 public:
  void Add(bool white_has, bool black_has, int white_points) {
    ++counts_.at(1 + int{white_has} - int{black_has}).at(white_points);
  }

  int64_t Games() const;
  // Nothing with too few games in which just one side had the trait, or with nothing to set them
  // against.
  std::optional<Effect> Estimate() const;

 private:
  std::array<ResultCounts, 3> counts_{};  // Only Black has it; both or neither; only White.
};

}  // namespace tabiya
