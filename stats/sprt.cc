#include "stats/sprt.h"

namespace tabiya {
namespace {

// The log-likelihood that is lost by holding the distribution to a mean. The best such distribution
// divides each observed share by 1 + tilt * (score - mean). At the ends of the tilt's range, what
// is left over goes to a score of 0 or 1 that has not been seen.
double LogLikelihoodLoss(ScoreCounts counts, double mean) {
  const auto sum = [&](auto term) {
    double total = 0;
    for (size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] != 0) total += static_cast<double>(counts[i]) * term(ScoreAt(counts, i) - mean);
    }
    return total;
  };
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  double tilt = 0;
  for (int halving = 0; halving < 40; ++halving) {
    tilt = (low + high) / 2;
    (sum([&](double gap) { return gap / (1 + tilt * gap); }) > 0 ? low : high) = tilt;
  }
  return sum([&](double gap) { return std::log1p(tilt * gap); });
}

}  // namespace

double Sprt::Llr(ScoreCounts counts) const {
  return LogLikelihoodLoss(counts, ScoreOfElo(elo0)) - LogLikelihoodLoss(counts, ScoreOfElo(elo1));
}

}  // namespace tabiya
