// What samples are worth when they are not independent: those from one opening are alike, and those
// of one game are the same.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "stats/score_interval.h"

namespace tabiya {

// All that the weight needs, in sums that SQL can make too.
struct ClusterSums {
  // Over clusters, each of which has a size and a total of its values.
  struct Grouping {
    double clusters = 0;
    double sizes_squared = 0;
    double sizes_by_totals = 0;
    double totals_squared = 0;
  };

  double samples = 0;
  double sum = 0;
  double squares = 0;
  Grouping by_opening;
  Grouping by_game;

  // The effective sample size of the mean, as a share of the samples. It is Korn and Graubard's:
  // one over the design effect, less an allowance for having few clusters to tell that from. The
  // clusters are the openings or, if there is only one, the distinct games. It is never more than
  // Kish's effective number of distinct games, so repeating a game adds nothing.
  double Weight() const;
};

class ClusteredSample {
 public:
  // Returns whether the game is new.
  bool Add(uint64_t opening, uint64_t game, double value);
  double Weight() const { return sums_.Weight(); }

 private:
  struct Cluster {
    double size = 0;
    double total = 0;

    void Add(double value, ClusterSums::Grouping& grouping);
  };

  ClusterSums sums_;
  std::unordered_map<uint64_t, Cluster> openings_;
  std::unordered_map<uint64_t, Cluster> games_;
};

// An interval that was made as if its samples were independent, and is roughly normal.
ScoreEstimate Widened(const ScoreEstimate& estimate, double weight);

}  // namespace tabiya
