#include "engine/train/calibrating.h"

#include <algorithm>
#include <cmath>

namespace tabiya {
namespace {

constexpr int kScoreCell = 4;
constexpr int kMaterialCell = 6;
constexpr int kWidest = 20'000;
// No result is taken to be less likely than this, or one freak game could decide the fit.
constexpr double kLeastChance = 1e-3;

int Nearest(int value, int cell) {
  return static_cast<int>(std::lround(static_cast<double>(value) / cell)) * cell;
}

}  // namespace

absl::Status Outcomes::AddGame(const ScoredGame& game) {
  return ForEachScoredStep(game, [&](const Position& position, Step /*step*/, Score score) {
    if (position.AtTurnStart() && !IsDecisive(score))
      Add(score, MaterialOf(position.board()), game.white_points);
  });
}

void Outcomes::Add(Score white_score, int material, int white_points) {
  Cell& cell = cells_[{Nearest(std::clamp(white_score, -kWidest, kWidest), kScoreCell),
                       Nearest(material, kMaterialCell)}];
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
    for (size_t i = 0; i < 3; ++i)
      sum += static_cast<double>(cell.results[i]) * std::log(chances[i] + kLeastChance);
  }
  return sum;
}

// A search along each number in turn, in ever smaller strides.
Calibration Outcomes::Fit() const {
  int64_t won = 0;
  for (const auto& [place, cell] : cells_) won += cell.results[0] + cell.results[2];
  Calibration best{{100, 100}, {400, 400}, Forecast::kWhole, Forecast::kWhole};
  if (won > 0) best.margin = static_cast<int>(margins_ * Forecast::kWhole / (kFullPoints * won));
  struct Dial {
    int& value;
    int least;
    int most;
  };
  const std::array<Dial, 5> dials = {{{best.half_way[0], 0, kWidest},
                                      {best.half_way[1], 0, kWidest},
                                      {best.spread[0], 20, kWidest},
                                      {best.spread[1], 20, kWidest},
                                      {best.highest, 1, Forecast::kWhole}}};
  double likeliest = LogLikelihood(best);
  for (int stride = 64; stride > 0;) {
    const double before = likeliest;
    for (const Dial& dial : dials) {
      for (int change : {stride, -stride}) {
        const int was =
            std::exchange(dial.value, std::clamp(dial.value + change, dial.least, dial.most));
        const double likelihood = LogLikelihood(best);
        if (likelihood <= likeliest) dial.value = was;
        likeliest = std::max(likeliest, likelihood);
      }
    }
    if (likeliest == before) stride /= 2;
  }
  return best;
}

std::array<Outcomes::Tenth, 10> Outcomes::Compare(const Calibration& calibration) const {
  std::array<Tenth, 10> tenths;
  for (const auto& [place, cell] : cells_) {
    const int score = calibration(place.first, place.second).white_score;
    const int64_t positions = cell.results[0] + cell.results[1] + cell.results[2];
    Tenth& tenth = tenths[std::min(score * 10 / Forecast::kWhole, 9)];
    tenth.positions += positions;
    tenth.foretold += static_cast<double>(positions * score) / Forecast::kWhole;
    tenth.actual += static_cast<double>(cell.points) / kFullPoints;
  }
  for (Tenth& tenth : tenths) {
    for (double* sum : {&tenth.foretold, &tenth.actual})
      *sum /= static_cast<double>(std::max<int64_t>(tenth.positions, 1));
  }
  return tenths;
}

double Outcomes::Gap(std::span<const Tenth> tenths) {
  double positions = 0;
  double sum = 0;
  for (const Tenth& tenth : tenths) {
    positions += static_cast<double>(tenth.positions);
    sum += static_cast<double>(tenth.positions) * std::abs(tenth.foretold - tenth.actual);
  }
  return sum / positions;
}

}  // namespace tabiya
