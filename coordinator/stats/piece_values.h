// What men are worth, fitted to results: White's score is logistic in its lead in each kind.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "coordinator/stats/score_interval.h"

namespace tabiya {

class PieceFit {
 public:
  static constexpr const char* kPawnName = "P";

  // `leads` holds some positions of one game, each with a number for each of `kinds`.
  void AddGame(const std::vector<std::string>& kinds, std::span<const int32_t> leads,
               double white_score);

  // In pawns, with Fieller's 95% intervals, which allow for a game's positions sharing its result.
  // A kind is left out if too few games tell of it, and all are if a pawn is not surely worth
  // anything.
  std::map<std::string, ScoreEstimate> Values() const;

 private:
  struct Game {
    std::vector<size_t> columns;
    std::vector<int8_t> leads;
    double white_score = 0;
  };
  struct Pass;

  Pass PassOver(const std::vector<double>& weights) const;

  // Column 0 is White's edge with equal men.
  std::map<std::string, size_t> columns_ = {{"", 0}, {kPawnName, 1}};
  std::vector<Game> games_;
};

}  // namespace tabiya
