// The win-draw-loss (WDL) model: from a search's centipawns to the chances of each result. The
// search itself keeps the fixed curve of eval/score.h; this is for what is reported.
// eval/shipped.calibration has each variant's numbers.
#pragma once

#include <array>
#include <string>

#include "absl/status/statusor.h"
#include "engine/eval/score.h"
#include "engine/rules/position.h"

namespace tabiya {

// WDL and the expected score, in thousandths. The first three sum to one.
struct Forecast {
  static constexpr int kWhole = 1000;

  int white_wins = 0;
  int draw = 0;
  int black_wins = 0;
  int white_score = 0;

  static Forecast OfResult(int white_points);
  bool operator==(const Forecast&) const = default;
};

int Thousandths(Expectation expectation);

// The points of both sides, hands included, up to those of the usual array.
inline constexpr int kFullMaterial = 78;
int MaterialOf(const Board& board);

// The chance of a win is logistic in the lead, as in Stockfish's model. A pair of numbers is for no
// material and for full, with a straight line between.
struct Calibration {
  std::array<int, 2> half_way{};  // The lead at which a win has half of its highest chance.
  std::array<int, 2> spread{};    // The centipawns that multiply the odds by ten.
  int highest = 0;                // That chance, in thousandths, short of a forced win.
  int margin = 0;                 // A win's mean share of the game less a loss's, in thousandths.

  // The six numbers, with spaces between.
  static absl::StatusOr<Calibration> Parse(absl::string_view text);
  std::string Text() const;

  // A variant that has no line gets that of chess.
  static const Calibration& Shipped(const RuleSet& rule_set);

  Expectation ChanceToWin(Score lead, int material) const;
  Forecast operator()(Score white_score, int material) const;
};

// Exact if the game is over.
Forecast ForecastOf(const Position& position, Score white_score);

}  // namespace tabiya
