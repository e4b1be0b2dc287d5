// The mean score of games, with confidence intervals.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace tabiya {

// The normal distribution's 97.5th percentile.
inline constexpr double kZ95 = 1.959963984540054;

// A result is a whole number of points, from none to this.
inline constexpr int kTopPoints = 10;

// How many games ended with each number of points for White.
using ResultCounts = std::array<int64_t, kTopPoints + 1>;

// How many pairs of games gave a player each total.
using PairCounts = std::array<int64_t, 2 * kTopPoints + 1>;
// Either: counts of evenly spaced scores from 0 to 1.
using ScoreCounts = std::span<const int64_t>;

inline double ScoreAt(ScoreCounts counts, size_t index) {
  return static_cast<double>(index) / static_cast<double>(counts.size() - 1);
}

struct ScoreEstimate {
  double mean = 0.5;
  double low = 0;
  double high = 1;
};

// A 95% interval: the normal one, after adding about two wins and two losses. For games with no
// draws this is Agresti and Coull's, and it keeps its width when every game ends alike. It is not
// valid if the number of games was chosen by looking at their results. Each game counts for
// `weight` of one, here and below; see clusters.h.
ScoreEstimate EstimateScore(ScoreCounts counts, double weight = 1);

// A 95% confidence sequence: an interval that holds at every number of games at once, so that one
// may stop at any time. It keeps the means against which a spread of fixed bets has not won forty
// times its stake, in either direction (Waudby-Smith and Ramdas, 2024). It is about half as wide
// again.
//
// A `favoured_stake` gets half of all the money, which makes the interval narrower where that stake
// is the best and a little wider elsewhere. Choose it before seeing any result.
ScoreEstimate ConfidenceSequence(ScoreCounts counts, double favoured_stake = 0, double weight = 1);
// Whether that interval lies wholly above `mean`, which is far quicker to say.
bool ConfidenceSequenceIsAbove(ScoreCounts counts, double mean, double favoured_stake,
                               double weight = 1);

// The difference of two independent estimates, with Newcombe's interval.
ScoreEstimate Difference(const ScoreEstimate& one, const ScoreEstimate& other);

// The logistic rating difference that a score shows; infinite for 0 and 1.
double EloOf(double score);
double ScoreOfElo(double elo);

}  // namespace tabiya
