#include "features/games/plan/standing.h"

#include "base/random.h"
#include "stats/clusters.h"
#include "stats/sprt.h"

namespace tabiya {
namespace {

using Standing = v1::MatchSummary;

// So many pairs in a row, none of which is new, end a test.
constexpr int kMostRepeats = 32;

// Returns the first player's points.
int CountGame(const GameEnd& game, Standing& standing) {
  const int points = game.ordinal % 2 == 0 ? game.white_points : kFullPoints - game.white_points;
  standing.set_games(standing.games() + 1);
  if (points > kDrawPoints) standing.set_wins(standing.wins() + 1);
  if (points == kDrawPoints) standing.set_draws(standing.draws() + 1);
  if (points < kDrawPoints) standing.set_losses(standing.losses() + 1);
  if (game.forfeited && points < kDrawPoints)
    standing.set_first_forfeits(standing.first_forfeits() + 1);
  if (game.forfeited && points > kDrawPoints)
    standing.set_second_forfeits(standing.second_forfeits() + 1);
  return points;
}

}  // namespace

Standing StandingOf(const v1::Match& match, std::span<const GameEnd> results) {
  const v1::Sprt& sprt = match.sprt();
  const Sprt test{sprt.elo0(), sprt.elo1(), sprt.alpha(), sprt.beta()};
  Standing standing;
  PairCounts pairs{};
  ClusteredSample sample;
  int repeats = 0;
  if (match.has_sprt()) standing.set_verdict(Standing::VERDICT_OPEN);
  for (size_t i = 1; i < results.size(); ++i) {
    const int64_t ordinal = results[i].ordinal;
    if (ordinal % 2 == 0 || results[i - 1].ordinal != ordinal - 1) continue;
    const int points = CountGame(results[i - 1], standing) + CountGame(results[i], standing);
    ++pairs.at(points);
    const bool is_new =
        sample.Add(results[i].start, Combine(results[i - 1].digest, results[i].digest), points);
    repeats = is_new ? 0 : repeats + 1;
    const auto games = static_cast<uint64_t>(standing.games());
    if (!match.has_sprt() || standing.games() != ordinal + 1) continue;
    if (games / 2 % sprt.round_pairs() != 0 && games != match.games()) continue;
    const double ratio = sample.Weight() * test.Llr(pairs);
    if (ratio <= test.LowerBound() || ratio >= test.UpperBound()) {
      standing.set_verdict(ratio > 0 ? Standing::VERDICT_PASSED : Standing::VERDICT_FAILED);
      break;
    }
    standing.set_exhausted(repeats >= kMostRepeats);
    if (standing.exhausted()) break;
  }
  const double weight = sample.Weight();
  standing.set_effective_games(weight * static_cast<double>(standing.games()));
  standing.mutable_pairs_by_points()->Assign(pairs.begin(), pairs.end());
  const ScoreEstimate estimate =
      match.has_sprt() ? ConfidenceSequence(pairs, 0, weight) : EstimateScore(pairs, weight);
  standing.set_score(estimate.mean);
  standing.set_interval_low(estimate.low);
  standing.set_interval_high(estimate.high);
  if (!match.has_sprt()) return standing;
  standing.set_llr(weight * test.Llr(pairs));
  standing.set_llr_low(test.LowerBound());
  standing.set_llr_high(test.UpperBound());
  return standing;
}

}  // namespace tabiya
