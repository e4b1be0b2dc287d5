// The generalised sequential probability ratio test on pairs of games, after Van den Bergh.
#pragma once

#include <cmath>

#include "stats/score_interval.h"

namespace tabiya {

struct Sprt {
  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0;  // The chance of a pass if the lead is elo0.
  double beta = 0;   // The chance of a failure if it is elo1.

  // The log-likelihood ratio: the log of how much likelier the counts are under the likeliest
  // distribution whose mean is that of elo1 than under the likeliest whose mean is that of elo0.
  double Llr(ScoreCounts counts) const;
  // Wald's bounds on it: the test fails at the lower and passes at the upper.
  double LowerBound() const { return std::log(beta / (1 - alpha)); }
  double UpperBound() const { return std::log((1 - beta) / alpha); }
};

}  // namespace tabiya
