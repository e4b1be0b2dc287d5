// The generalised sequential probability ratio test on pairs of games, after Van den Bergh.
#pragma once

#include <cmath>

#include "coordinator/stats/score_interval.h"

namespace tabiya {

struct SequentialTest {
  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0;  // The chance of a pass if the lead is elo0.
  double beta = 0;   // The chance of a failure if it is elo1.

  // The log of how much likelier the counts are under the likeliest distribution whose mean is that
  // of elo1 than under the likeliest whose mean is that of elo0.
  double Ratio(ScoreCounts counts) const;
  // Wald's bounds.
  double Fails() const { return std::log(beta / (1 - alpha)); }
  double Passes() const { return std::log((1 - beta) / alpha); }
};

}  // namespace tabiya
