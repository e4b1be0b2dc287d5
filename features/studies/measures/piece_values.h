// Piece values, by a logistic regression of White's score on its lead in each kind of piece.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "stats/logistic_regression.h"

namespace tabiya {

class PieceFit {
 public:
  static constexpr const char* kPawnName = "P";

  // `leads` holds some positions of one game, each with a number for each of `kinds`.
  void AddGame(const std::vector<std::string>& kinds, std::span<const int32_t> leads,
               double white_score);

  // In pawns, with Fieller's 95% intervals, which allow for a game's positions sharing its result.
  // A kind is left out if too few games bear on it, and all are if a pawn is not surely worth
  // anything.
  std::map<std::string, ScoreEstimate> Values() const;

 private:
  // Column 0 is the intercept: White's advantage with equal material.
  std::map<std::string, size_t> columns_ = {{"", 0}, {kPawnName, 1}};
  std::vector<ObservationCluster> games_;
};

}  // namespace tabiya
