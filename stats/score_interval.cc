#include "stats/score_interval.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/intervals.h"

namespace tabiya {

namespace {

// What 1 becomes if `stake` of it is bet, game after game, on a score above `mean`.
double Wealth(ScoreCounts counts, double mean, double stake, double weight) {
  double growth = 0;
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] != 0)
      growth +=
          static_cast<double>(counts[i]) * std::log1p(stake * (ScoreAt(counts, i) / mean - 1));
  }
  return std::exp(weight * growth);
}

// The lowest mean that bets on a higher one do not reject.
double LowerConfidenceBound(ScoreCounts counts, double favoured_stake, double weight) {
  double low = 0;
  double high = 1;
  while (high - low > 1e-7) {
    const double mean = (low + high) / 2;
    (ConfidenceSequenceIsAbove(counts, mean, favoured_stake, weight) ? low : high) = mean;
  }
  return low;
}

}  // namespace

ScoreEstimate EstimateScore(ScoreCounts counts, double weight) {
  constexpr double kAddedWins = kZ95 * kZ95 / 2;
  double games = 0;
  double sum = 0;
  double squares = 0;
  for (size_t points = 0; points < counts.size(); ++points) {
    const double score = ScoreAt(counts, points);
    const double count = weight * static_cast<double>(counts[points]);
    games += count;
    sum += count * score;
    squares += count * score * score;
  }
  if (games == 0) return {};
  const double padded = games + 2 * kAddedWins;
  const double centre = (sum + kAddedWins) / padded;
  const double half_width =
      kZ95 * std::sqrt(((squares + kAddedWins) / padded - centre * centre) / padded);
  return {sum / games, std::max(centre - half_width, 0.0), std::min(centre + half_width, 1.0)};
}

bool ConfidenceSequenceIsAbove(ScoreCounts counts, double mean, double favoured_stake,
                               double weight) {
  constexpr std::array kStakes = {0.9, 0.6, 0.36, 0.2, 0.11, 0.06, 0.03, 0.01};
  constexpr double kWinnings = 40;
  double wealth = 0;
  for (double stake : kStakes) wealth += Wealth(counts, mean, stake, weight) / kStakes.size();
  if (favoured_stake > 0) wealth = (wealth + Wealth(counts, mean, favoured_stake, weight)) / 2;
  return wealth >= kWinnings;
}

ScoreEstimate ConfidenceSequence(ScoreCounts counts, double favoured_stake, double weight) {
  return {EstimateScore(counts).mean, LowerConfidenceBound(counts, favoured_stake, weight),
          1 - LowerConfidenceBound(std::vector(counts.rbegin(), counts.rend()), favoured_stake,
                                   weight)};
}

ScoreEstimate Difference(const ScoreEstimate& one, const ScoreEstimate& other) {
  return LinearCombination({{1, one}, {-1, other}});
}

double EloOf(double score) { return 400 * std::log10(score / (1 - score)); }
double ScoreOfElo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

}  // namespace tabiya
