#include "coordinator/stats/piece_values.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "coordinator/stats/intervals.h"

namespace tabiya {
namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

// The games in which the sides differed in a kind, and those of them that went against its owner.
// With fewer, the sandwich estimate of variance runs too low.
constexpr int kLeastGames = 100;
constexpr int kLeastUpsets = 20;
// It keeps the weight of a kind that never varies at zero.
constexpr double kRidge = 0.01;
constexpr int kMostPasses = 50;

double Dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector Times(const Matrix& matrix, const Vector& vector) {
  Vector product(matrix.size());
  std::ranges::transform(matrix, product.begin(),
                         [&](const Vector& row) { return Dot(row, vector); });
  return product;
}

// Of a positive definite matrix, which needs no pivoting.
Matrix Inverse(Matrix matrix) {
  for (size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double divisor = std::exchange(matrix[pivot][pivot], 1);
    for (double& value : matrix[pivot]) value /= divisor;
    for (Vector& row : matrix) {
      if (&row == &matrix[pivot]) continue;
      const double factor = std::exchange(row[pivot], 0);
      for (size_t i = 0; i < row.size(); ++i) row[i] -= factor * matrix[pivot][i];
    }
  }
  return matrix;
}

}  // namespace

struct PieceFit::Pass {
  Vector gradient;
  Matrix curvature;
  Matrix scatter;  // Of the games' own gradients.
  std::vector<int> games;
  std::vector<int> upsets;
};

void PieceFit::AddGame(const std::vector<std::string>& kinds, std::span<const int32_t> leads,
                       double white_score) {
  Game& game = games_.emplace_back(Game{{0}, {}, white_score});
  for (const std::string& kind : kinds)
    game.columns.push_back(columns_.emplace(kind, columns_.size()).first->second);
  for (size_t i = 0; i < leads.size(); ++i) {
    if (i % kinds.size() == 0) game.leads.push_back(1);
    game.leads.push_back(static_cast<int8_t>(leads[i]));
  }
}

PieceFit::Pass PieceFit::PassOver(const Vector& weights) const {
  const size_t size = weights.size();
  const Matrix zeros(size, Vector(size));
  Pass pass{Vector(size), zeros, zeros, std::vector<int>(size), std::vector<int>(size)};
  for (size_t i = 0; i < size; ++i) {
    pass.gradient[i] = -kRidge * weights[i];
    pass.curvature[i][i] = kRidge;
  }
  for (const Game& game : games_) {
    const std::vector<size_t>& at = game.columns;
    Vector gradient(at.size());
    std::vector<bool> differed(at.size());
    std::vector<bool> upset(at.size());
    for (const int8_t* x = game.leads.data(); x < game.leads.data() + game.leads.size();
         x += at.size()) {
      double logit = 0;
      for (size_t i = 0; i < at.size(); ++i) logit += weights[at[i]] * x[i];
      const double expected = 1 / (1 + std::exp(-logit));
      for (size_t i = 0; i < at.size(); ++i) {
        if (x[i] == 0) continue;
        differed[i] = true;
        upset[i] = upset[i] || x[i] * (game.white_score - 0.5) <= 0;
        gradient[i] += x[i] * (game.white_score - expected);
        for (size_t j = 0; j < at.size(); ++j)
          pass.curvature[at[i]][at[j]] += x[i] * x[j] * expected * (1 - expected);
      }
    }
    for (size_t i = 0; i < at.size(); ++i) {
      pass.gradient[at[i]] += gradient[i];
      pass.games[at[i]] += differed[i] ? 1 : 0;
      pass.upsets[at[i]] += upset[i] ? 1 : 0;
      for (size_t j = 0; j < at.size(); ++j)
        pass.scatter[at[i]][at[j]] += gradient[i] * gradient[j];
    }
  }
  return pass;
}

std::map<std::string, ScoreEstimate> PieceFit::Values() const {
  Vector weights(columns_.size());
  Pass pass;
  Matrix inverse;
  for (int passes = 0;; ++passes) {  // Newton's method.
    if (passes == kMostPasses) return {};
    pass = PassOver(weights);
    inverse = Inverse(pass.curvature);
    const Vector step = Times(inverse, pass.gradient);
    if (Dot(step, pass.gradient) < 1e-9) break;
    const double damping = std::max(1.0, std::sqrt(Dot(step, step)));
    for (size_t i = 0; i < step.size(); ++i) weights[i] += step[i] / damping;
  }
  const auto covariance = [&](size_t i, size_t j) {
    return Dot(inverse[i], Times(pass.scatter, inverse[j]));
  };
  const auto is_told = [&](size_t i) {
    return pass.games[i] >= kLeastGames && pass.upsets[i] >= kLeastUpsets;
  };
  const size_t pawn = columns_.at(kPawnName);
  std::map<std::string, ScoreEstimate> values;
  if (!is_told(pawn) || weights[pawn] <= 0) return values;
  for (const auto& [kind, i] : columns_) {
    if (i <= pawn || !is_told(i)) continue;
    const double bound = std::pow(StudentBound(pass.upsets[i]), 2);
    const double a = weights[pawn] * weights[pawn] - bound * covariance(pawn, pawn);
    const double b = weights[pawn] * weights[i] - bound * covariance(pawn, i);
    const double c = weights[i] * weights[i] - bound * covariance(i, i);
    if (a <= 0) continue;
    const double reach = std::sqrt(b * b - a * c);
    values[kind] = {weights[i] / weights[pawn], (b - reach) / a, (b + reach) / a};
  }
  return values;
}

}  // namespace tabiya
