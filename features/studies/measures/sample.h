// Games of a study as a sample, whose intervals allow for shared openings and repeated games.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "base/random.h"
#include "engine/rules/outcome.h"
#include "stats/clusters.h"
#include "tabiya/v1/studies.pb.h"

namespace tabiya::study {

inline int WhitePoints(const v1::StudyGame& game) {
  return static_cast<int>(game.result().white_points());
}

// Each function is one of a game.
class GameSample {
 public:
  using Game = v1::StudyGame;

  void Add(const v1::StudyBlock& block) {
    has_listed_openings_ = block.has_listed_openings();
    for (const Game& game : block.games()) games_.push_back(&game);
  }

  size_t size() const { return games_.size(); }
  bool empty() const { return games_.empty(); }
  const std::vector<const Game*>& games() const { return games_; }

  template <typename Predicate>
  GameSample Where(Predicate holds) const {
    GameSample some = *this;
    std::erase_if(some.games_, [&](const Game* game) { return !std::invoke(holds, *game); });
    return some;
  }

  template <typename Function>
  std::vector<double> Column(Function value_of) const {
    std::vector<double> values;
    for (const Game* game : games_) values.push_back(std::invoke(value_of, *game));
    return values;
  }

  // What each game counts for in the mean of this value.
  template <typename Function>
  double Weight(Function value_of) const {
    ClusteredSample sample;
    for (const Game* game : games_)
      sample.Add(OpeningOf(*game), game->digest(), std::invoke(value_of, *game));
    return sample.Weight();
  }

  // `place_of` is from 0 to `top`, here and below.
  template <typename Function>
  ScoreEstimate Mean(int top, Function place_of) const {
    std::vector<int64_t> counts(top + 1);
    for (const Game* game : games_) ++counts.at(std::invoke(place_of, *game));
    return EstimateScore(counts, Weight(place_of));
  }
  ScoreEstimate Score() const { return Mean(kFullPoints, WhitePoints); }
  template <typename Predicate>
  ScoreEstimate Share(Predicate holds) const {
    return Mean(1, holds);
  }

  // The two games of a pair share a seed, so the pair is the sample, and the function takes both.
  template <typename Function>
  ScoreEstimate OverPairs(int top, Function place_of) const {
    std::vector<int64_t> counts(top + 1);
    ClusteredSample sample;
    for (size_t i = 0; i + 1 < games_.size(); i += 2) {
      const Game& one = *games_[i];
      const Game& other = *games_[i + 1];
      ++counts.at(place_of(one, other));
      sample.Add(Combine(OpeningOf(one), OpeningOf(other)), Combine(one.digest(), other.digest()),
                 place_of(one, other));
    }
    return EstimateScore(counts, sample.Weight());
  }

 private:
  uint64_t OpeningOf(const Game& game) const {
    return HashOf(has_listed_openings_ ? game.opening() : game.fen());
  }

  std::vector<const Game*> games_;
  bool has_listed_openings_ = false;
};

}  // namespace tabiya::study
