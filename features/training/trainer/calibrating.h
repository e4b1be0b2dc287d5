// Fits a calibration to games, and measures how well one predicts others.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>

#include "engine/eval/calibration.h"
#include "features/training/trainer/scored_game.h"

namespace tabiya {

// The positions of games, counted by their score and material, with how the games ended.
class Outcomes {
 public:
  struct Bin {
    int64_t positions = 0;
    double predicted = 0;  // White's mean score, as is the next.
    double actual = 0;
  };

  // The start of each turn, but for those with a forced result.
  absl::Status AddGame(const ScoredGame& game);
  void Add(Score white_score, int material, int white_points);
  // With the chances of White's win, a draw and a loss in place of a result.
  void Add(Score white_score, int material, const std::array<double, 3>& chances);

  bool empty() const { return cells_.empty(); }
  int64_t games() const { return games_; }

  // By maximum likelihood of the wins, draws and losses.
  Calibration Fit() const;
  // A reliability diagram, with a bin for each tenth of the range of the predicted score.
  std::array<Bin, 10> Compare(const Calibration& calibration) const;
  // The expected calibration error: the mean distance between the predicted and the actual score,
  // weighted by positions.
  static double CalibrationError(std::span<const Bin> bins);

 private:
  struct Cell {
    std::array<double, 3> results{};  // White's wins, draws and losses.
    double points = 0;
  };

  Cell& CellOf(Score white_score, int material);
  double LogLikelihood(const Calibration& calibration) const;

  std::map<std::pair<Score, int>, Cell> cells_;
  int64_t games_ = 0;
  double margins_ = 0;  // Summed over the positions of games that were won.
};

}  // namespace tabiya
