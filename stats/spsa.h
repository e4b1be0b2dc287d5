// Simultaneous perturbation stochastic approximation (Spall, 1992), with the gains that fishtest
// uses for pairs of games.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/random.h"

namespace tabiya {

struct Spsa {
  struct Axis {
    int least = 0;
    int most = 0;
    double last_perturbation = 0;
  };

  // Two settings to be played against each other.
  struct Trial {
    std::vector<int> plus;
    std::vector<int> minus;
    std::vector<double>
        steps;  // By which each value moves for each win of `plus`, less its losses.
  };

  // Around `values`, once `pairs_played` pairs have been. Each is rounded up or down at random, so
  // that a value between two whole numbers is played as it is on average.
  Trial Perturb(std::span<const double> values, int64_t pairs_played, Random& random) const;

  // Adds `moves` to the values, and keeps them within their ranges.
  void Move(std::span<const double> moves, std::span<double> values) const;

  std::vector<Axis> axes;
  int64_t pairs = 0;  // In all.
  double last_rate = 0;
};

}  // namespace tabiya
