#include "features/training/trainer/calibrating.h"

#include <algorithm>
#include <cmath>

#include "stats/compass_search.h"

namespace tabiya {
namespace {

constexpr int kScoreCell = 4;
constexpr int kMaterialCell = 6;
constexpr int kWidest = 20'000;
// No result is taken to be less likely than this, or one freak game could decide the fit.
constexpr double kMinChance = 1e-3;

int Nearest(int value, int cell) {
  return static_cast<int>(std::lround(static_cast<double>(value) / cell)) * cell;
}

}  // namespace

absl::Status Outcomes::AddGame(const ScoredGame& game) {
  ++games_;
  return ForEachScoredStep(game, [&](const Position& position, Step /*step*/, Score score) {
    if (position.AtTurnStart() && !IsDecisive(score))
      Add(score, MaterialOf(position.board()), game.white_points);
  });
}

Outcomes::Cell& Outcomes::CellOf(Score white_score, int material) {
  return cells_[{Nearest(std::clamp(white_score, -kWidest, kWidest), kScoreCell),
                 Nearest(material, kMaterialCell)}];
}

void Outcomes::Add(Score white_score, int material, const std::array<double, 3>& chances) {
  Cell& cell = CellOf(white_score, material);
  for (size_t i = 0; i < chances.size(); ++i) cell.results[i] += chances[i];
  cell.points += kFullPoints * chances[0] + kDrawPoints * chances[1];
  margins_ += kFullPoints * (chances[0] + chances[2]);
}

void Outcomes::Add(Score white_score, int material, int white_points) {
  Cell& cell = CellOf(white_score, material);
  ++cell.results[white_points > kDrawPoints ? 0 : white_points == kDrawPoints ? 1 : 2];
  cell.points += white_points;
  margins_ += std::abs(2 * white_points - kFullPoints);
}

double Outcomes::LogLikelihood(const Calibration& calibration) const {
  double sum = 0;
  for (const auto& [place, cell] : cells_) {
    const auto chance = [&](Score lead) {
      return static_cast<double>(calibration.ChanceToWin(lead, place.second)) / kCertain;
    };
    const double win = chance(place.first);
    const double loss = chance(-place.first);
    const std::array chances = {win, 1 - win - loss, loss};
    for (size_t i = 0; i < 3; ++i) sum += cell.results[i] * std::log(chances[i] + kMinChance);
  }
  return sum;
}

// The model works in whole numbers, so its likelihood has no derivatives.
Calibration Outcomes::Fit() const {
  double won = 0;
  for (const auto& [place, cell] : cells_) won += cell.results[0] + cell.results[2];
  Calibration best{{100, 100}, {400, 400}, Forecast::kWhole, Forecast::kWhole};
  if (won > 0)
    best.margin = static_cast<int>(std::lround(margins_ * Forecast::kWhole / (kFullPoints * won)));
  CompassSearch({{best.half_way[0], 0, kWidest},
                 {best.half_way[1], 0, kWidest},
                 {best.spread[0], 20, kWidest},
                 {best.spread[1], 20, kWidest},
                 {best.highest, 1, Forecast::kWhole}},
                /*step=*/64, [&] { return LogLikelihood(best); });
  return best;
}

std::array<Outcomes::Bin, 10> Outcomes::Compare(const Calibration& calibration) const {
  std::array<Bin, 10> bins;
  for (const auto& [place, cell] : cells_) {
    const int score = calibration(place.first, place.second).white_score;
    const int64_t positions = std::llround(cell.results[0] + cell.results[1] + cell.results[2]);
    Bin& bin = bins[std::min(score * 10 / Forecast::kWhole, 9)];
    bin.positions += positions;
    bin.predicted += static_cast<double>(positions * score) / Forecast::kWhole;
    bin.actual += cell.points / kFullPoints;
  }
  for (Bin& bin : bins) {
    for (double* sum : {&bin.predicted, &bin.actual})
      *sum /= static_cast<double>(std::max<int64_t>(bin.positions, 1));
  }
  return bins;
}

double Outcomes::CalibrationError(std::span<const Bin> bins) {
  double positions = 0;
  double sum = 0;
  for (const Bin& bin : bins) {
    positions += static_cast<double>(bin.positions);
    sum += static_cast<double>(bin.positions) * std::abs(bin.predicted - bin.actual);
  }
  return sum / positions;
}

}  // namespace tabiya
