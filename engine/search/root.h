// Iterative deepening on one thread: aspiration windows, several lines, and diversity.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/search/quiescence.h"
#include "engine/search/steps.h"
#include "engine/search/tree.h"

namespace tabiya {

template <Game G>
class Root {
 public:
  using State = typename G::State;

  // `game` rules the first step and `assumed` the rest. The game must not be over.
  Root(const G& game, const G& assumed, const std::vector<State>& states,
       const SearchRequest& request, Table& table, ThreadMemory& memory, Budget& budget)
      : game_(game),
        state_(states.back()),
        side_(ScoringSide(game, state_)),
        cost_(game.StageOf(state_) == Stage::kInterlude ? 0 : 1),
        request_(request),
        budget_(budget),
        meter_(budget),
        tree_(game.ToAct(state_) == Actor::kChance ? game : assumed, states, request, table, memory,
              meter_) {
    result_.side = side_;
    ListCandidates(memory.history);
  }

  // Thread 0 reports and obeys the soft limits. Every other one of the rest runs a move deeper, so
  // that they fill the table with more than the same tree.
  SearchResult Deepen(int thread) {
    int iterations_as_best = 0;
    for (int depth = 1 + thread % 2; depth <= request_.depth; ++depth) {
      const Step best_before = candidates_[0].line.steps[0];
      const Score score_before = result_.lines[0].score;
      if (!Iterate(depth)) break;
      iterations_as_best = candidates_[0].line.steps[0] == best_before ? iterations_as_best + 1 : 0;
      result_.depth = depth;
      result_.nodes = meter_.total();
      if (thread != 0) continue;
      if (request_.on_iteration) request_.on_iteration(result_);
      const int urgency =
          candidates_.size() == 1
              ? kForcedUrgency
              : Urgency(iterations_as_best, score_before - result_.lines[0].score, EffortPercent());
      if (!budget_.HasTimeForIteration(urgency) || IsSolved(depth)) break;
    }
    result_.nodes = meter_.total();
    return result_;
  }

 private:
  static constexpr int kForcedUrgency = 10;

  struct Candidate {
    Line line;  // Its first step is the candidate; the rest is from the last time it was best.
    Score bonus = 0;
    uint64_t nodes = 0;  // Spent on it by this thread.

    Score Rank() const { return WithBonus(line.score, bonus); }
  };

  void ListCandidates(const History& history) {
    const Score eval = tree_.Evaluate(state_, side_);
    Picker<G> picker(game_, state_, history, side_, {});
    for (Step step = picker.Next(); step != Step::None(); step = picker.Next()) {
      candidates_.push_back({{eval, {step}}, request_.BonusOf(step)});
    }
    const auto is_excluded = [&](const Candidate& candidate) {
      return std::ranges::count(request_.excluded, candidate.line.steps[0]) > 0;
    };
    if (!std::ranges::all_of(candidates_, is_excluded)) std::erase_if(candidates_, is_excluded);
    result_.lines = {candidates_[0].line};
  }

  // The best candidate's share of the nodes.
  int EffortPercent() const {
    return static_cast<int>(100 * candidates_[0].nodes / std::max<uint64_t>(meter_.own(), 1));
  }

  // Deeper search is very unlikely to find a shorter win than one that is this far inside it.
  bool IsSolved(int depth) const {
    return request_.speculative && std::ranges::all_of(result_.lines, [&](const Line& line) {
             return IsDecisive(line.score) && depth >= 10 + 3 * (kWin - std::abs(line.score));
           });
  }

  // False if the budget ran out first.
  bool Iterate(int depth) {
    if (game_.ToAct(state_) == Actor::kChance) {
      const Score score = tree_.ChanceRoot(state_, depth);
      if (meter_.exhausted()) return false;
      const std::span<const Step> line = tree_.LineOfChanceRoot();
      result_.lines = {{score, {line.begin(), line.end()}}};
      return true;
    }
    const size_t lines = std::min<size_t>(request_.lines, candidates_.size());
    for (size_t first = 0; first < lines; ++first) {
      Aspire(first, depth);
      if (!meter_.exhausted()) continue;
      // A single line profits from a part of an iteration; several must be of one depth.
      if (lines == 1 || depth == 1) result_.lines = {candidates_[0].line};
      return false;
    }
    std::stable_sort(candidates_.begin(), candidates_.begin() + lines,
                     [](const Candidate& a, const Candidate& b) { return a.Rank() > b.Rank(); });
    result_.lines.resize(lines);
    for (size_t i = 0; i < lines; ++i) result_.lines[i] = candidates_[i].line;
    return true;
  }

  // Finds the best of the candidates from `first` on, in a window that widens until it holds it.
  void Aspire(size_t first, int depth) {
    const Score guess = candidates_[first].Rank();
    Score width =
        depth < selectivity::kAspirationDepth ? 2 * kInfinite : selectivity::kAspirationWindow;
    Score alpha = std::max(guess - width, -kInfinite);
    Score beta = std::min(guess + width, kInfinite);
    // A step that fails high is confirmed a little less deeply: it is the best either way.
    for (int fails_high = 0;;) {
      const Score best =
          SearchCandidates(first, depth - std::min({fails_high, 2, depth - 1}), alpha, beta);
      if (meter_.exhausted() || (best > alpha && best < beta)) return;
      width *= 2;
      fails_high = best >= beta && request_.speculative && !IsDecisive(best) ? fails_high + 1 : 0;
      if (best <= alpha) {
        alpha = std::max(best - width, -kInfinite);
      } else {
        beta = std::min(best + width, kInfinite);
      }
    }
  }

  // Works on ranks: scores with their bonuses. A candidate that beats alpha moves up to `first`.
  Score SearchCandidates(size_t first, int depth, Score alpha, Score beta) {
    Score best = -kInfinite;
    for (size_t i = first; i < candidates_.size() && alpha < beta; ++i) {
      Candidate& candidate = candidates_[i];
      const uint64_t nodes_before = meter_.own();
      const Step step = candidate.line.steps[0];
      const Score score = SearchCandidate(step, static_cast<int>(i - first), depth,
                                          Unranked(alpha, candidate), Unranked(beta, candidate));
      if (meter_.exhausted()) break;
      candidate.nodes += meter_.own() - nodes_before;
      Candidate searched{{score, {}}, candidate.bonus, candidate.nodes};
      best = std::max(best, searched.Rank());
      if (searched.Rank() <= alpha) continue;
      alpha = searched.Rank();
      searched.line.steps = {step};
      std::ranges::copy(tree_.LineAfterRootStep(), std::back_inserter(searched.line.steps));
      candidates_[i] = std::move(searched);
      std::rotate(&candidates_[first], &candidates_[i], &candidates_[i] + 1);
    }
    return best;
  }

  static Score Unranked(Score rank, const Candidate& candidate) {
    return IsDecisive(rank) ? rank : rank - candidate.bonus;
  }

  Score SearchCandidate(Step step, int tried, int depth, Score alpha, Score beta) {
    State next = state_;
    game_.Play(next, step);
    const int left = depth - cost_;
    if (tried > 0) {
      const bool late = request_.speculative && depth >= 3 && tried >= 3 &&
                        !IsNoisy(state_.board, step) && next.board.checkers == 0;
      const int reduction =
          late ? std::clamp(selectivity::LateStepReduction(depth, tried) / selectivity::kMove - 1,
                            0, depth - 2)
               : 0;
      const auto probe = [&](int probe_depth) {
        return tree_.template AfterRootStep<false>(state_, step, next, probe_depth, alpha,
                                                   alpha + 1);
      };
      Score score = probe(left - reduction);
      if (score > alpha && reduction > 0) score = probe(left);
      if (score <= alpha) return score;
    }
    return tree_.template AfterRootStep<true>(state_, step, next, left, alpha, beta);
  }

  const G& game_;
  const State& state_;
  const Color side_;
  const int cost_;  // Of the first step, in depth.
  const SearchRequest& request_;
  Budget& budget_;
  Budget::Meter meter_;
  Tree<G> tree_;
  std::vector<Candidate> candidates_;
  SearchResult result_;
};

}  // namespace tabiya
