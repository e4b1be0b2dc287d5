// Expectimax at a chance node: the average of its outcomes' expectations, and the bounds on
// that average while some outcomes are only partly known (after Ballard's Star2).
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "engine/eval/score.h"

namespace tabiya {

class ChanceBounds {
 public:
  static constexpr int kMaxOutcomes = 8;

  void AddOutcome(int odds) {
    assert(count_ < kMaxOutcomes);
    odds_[count_] = odds;
    lower_[count_] = -kWin;
    upper_[count_++] = kWin;
    total_odds_ += odds;
  }

  // Records a fail-soft search of one outcome in the window (alpha, beta).
  void Learn(int outcome, Score score, Score alpha, Score beta) {
    if (score > alpha) lower_[outcome] = score;
    if (score < beta) upper_[outcome] = score;
    // Pruning can make a second search contradict the first; the later one stands.
    if (lower_[outcome] > upper_[outcome]) lower_[outcome] = upper_[outcome] = score;
  }

  int size() const { return count_; }
  bool IsKnown(int outcome) const { return lower_[outcome] == upper_[outcome]; }

  Score Lower() const { return Average(lower_); }
  Score Upper() const { return Average(upper_); }
  bool Decides(Score alpha, Score beta) const { return Upper() <= alpha || Lower() >= beta; }

  // Two outcomes, of which nothing is known: the first, and one with the odds of all the others.
  ChanceBounds FirstAndRest() const {
    ChanceBounds two;
    two.AddOutcome(odds_[0]);
    two.AddOutcome(total_odds_ - odds_[0]);
    return two;
  }

  // A score of one outcome at or below which the node cannot exceed `alpha`; and one at or above
  // which it reaches `beta`. Neither is beyond what is known of that outcome.
  Score AlphaFor(int outcome, Score alpha) const {
    const Score known = lower_[outcome] - 1;
    if (std::abs(alpha) >= kSaturated - 1) return alpha > 0 ? std::max(alpha, known) : known;
    return std::max(Needed(outcome, upper_, alpha) - 1, known);
  }
  Score BetaFor(int outcome, Score beta) const {
    const Score known = upper_[outcome] + 1;
    if (std::abs(beta) >= kSaturated - 1) return beta < 0 ? std::min(beta, known) : known;
    return std::min(Needed(outcome, lower_, beta) + 1, known);
  }

 private:
  using Scores = std::array<Score, kMaxOutcomes>;

  Expectation WeightedSum(const Scores& scores) const {
    Expectation sum = 0;
    for (int i = 0; i < count_; ++i) sum += odds_[i] * ExpectationOf(scores[i]);
    return sum;
  }

  // If every outcome is as good as certain, the least of them stands, so that a mate is reported
  // only when chance cannot prevent it.
  Score Average(const Scores& scores) const {
    const auto [least, most] = std::minmax_element(scores.begin(), scores.begin() + count_);
    if (*least >= kSaturated || *least == *most) return *least;
    if (*most <= -kSaturated) return *most;
    const Expectation lead = WeightedSum(scores) - total_odds_ * (kCertain / 2);
    return ScoreOf(kCertain / 2 + lead / total_odds_);
  }

  // Within one, the score of `outcome` that makes the average `target` beside the other `scores`.
  // Past the ends of the curve, the nearest score that is safe for the bound in question.
  Score Needed(int outcome, const Scores& scores, Score target) const {
    const Expectation others =
        WeightedSum(scores) - odds_[outcome] * ExpectationOf(scores[outcome]);
    const Expectation needed = (total_odds_ * ExpectationOf(target) - others) / odds_[outcome];
    const Score score = ScoreOf(std::clamp<Expectation>(needed, 0, kCertain));
    if (std::abs(score) < kSaturated - 1) return score;
    const bool for_alpha = &scores == &upper_;
    if (for_alpha) return score > 0 ? kSaturated - 1 : -kWin;
    return score < 0 ? 1 - kSaturated : kWin;
  }

  int count_ = 0;
  int total_odds_ = 0;
  std::array<int, kMaxOutcomes> odds_{};
  Scores lower_{};
  Scores upper_{};
};

// These give a chance node's fail-soft score, through search(outcome, alpha, beta).

// Narrows the outcomes one by one, until the bounds on their average decide the node's window.
template <typename Search>
Score NarrowChance(ChanceBounds& bounds, Score alpha, Score beta, Search search) {
  for (int i = 0; i < bounds.size() && !bounds.Decides(alpha, beta); ++i) {
    if (bounds.IsKnown(i)) continue;
    const Score low = bounds.AlphaFor(i, alpha);
    const Score high = std::max(bounds.BetaFor(i, beta), low + 1);
    bounds.Learn(i, search(i, low, high), low, high);
  }
  return bounds.Upper() <= alpha ? bounds.Upper() : bounds.Lower();
}

// Exact. It first asks each outcome about the node's own window: if all agree, so does their
// average.
template <typename Search>
Score SolveChance(ChanceBounds bounds, Score alpha, Score beta, Search search) {
  for (int i = 0; i < bounds.size(); ++i) bounds.Learn(i, search(i, alpha, beta), alpha, beta);
  return NarrowChance(bounds, alpha, beta, search);
}

// Speculative. The first outcome is the one that the side hopes for: if even that fails low, so
// will the rest. Otherwise the middle one stands for all the rest. Each of the two is then asked in
// turn, up to `probes` times in all, for just the bound that would decide the node.
template <typename Search>
Score EstimateChance(const ChanceBounds& all, Score alpha, Score beta, int probes, Search search) {
  if (all.size() == 1) return search(0, alpha, beta);
  const bool null_window = beta - alpha == 1;
  const Score high = null_window ? beta : kInfinite;
  Score score = search(0, alpha, high);
  if (score > alpha) {
    ChanceBounds two = all.FirstAndRest();
    two.Learn(0, score, alpha, high);
    const auto search_two = [&](int i, Score from, Score to) {
      return search(i * (all.size() / 2), from, to);
    };
    for (int probe = 1; null_window && probe <= probes && !two.Decides(alpha, beta); ++probe) {
      const int i = probe % 2;
      const Score low = i == 0 ? two.AlphaFor(i, alpha) : two.BetaFor(i, beta) - 1;
      two.Learn(i, search_two(i, low, low + 1), low, low + 1);
    }
    score = NarrowChance(two, alpha, beta, search_two);
  }
  // A certain result is claimed only after every outcome has been seen.
  return IsDecisive(score) ? SolveChance(all, alpha, beta, search) : score;
}

}  // namespace tabiya
