#include "stats/logistic_regression.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "stats/intervals.h"

namespace tabiya {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kRidge = 0.01;
constexpr int kMaxNewtonSteps = 50;
constexpr double kNewtonTolerance = 1e-9;

// Of the penalised log-likelihood.
struct Derivatives {
  VectorXd gradient;
  MatrixXd information;
  MatrixXd meat;  // Of the sandwich: the sum of the outer products of the clusters' gradients.
};

Derivatives DerivativesAt(const VectorXd& beta, std::span<const ObservationCluster> clusters) {
  const Eigen::Index size = beta.size();
  Derivatives sums{-kRidge * beta, kRidge * MatrixXd::Identity(size, size),
                   MatrixXd::Zero(size, size)};
  VectorXd x(size);
  VectorXd gradient(size);
  for (const ObservationCluster& cluster : clusters) {
    x.setZero();
    gradient.setZero();
    for (auto value = cluster.rows.begin(); value != cluster.rows.end();) {
      for (const size_t column : cluster.columns) x[column] = *value++;
      const double expected = 1 / (1 + std::exp(-x.dot(beta)));
      gradient += (cluster.outcome - expected) * x;
      sums.information += expected * (1 - expected) * x.lazyProduct(x.transpose());
    }
    sums.gradient += gradient;
    sums.meat += gradient.lazyProduct(gradient.transpose());
  }
  return sums;
}

}  // namespace

std::optional<LogisticFit> FitLogistic(std::span<const ObservationCluster> clusters,
                                       size_t predictors) {
  VectorXd beta = VectorXd::Zero(predictors);
  for (int steps = 0; steps < kMaxNewtonSteps; ++steps) {
    const Derivatives at = DerivativesAt(beta, clusters);
    const Eigen::LDLT<MatrixXd> information(at.information);
    const VectorXd step = information.solve(at.gradient);
    if (step.dot(at.gradient) < kNewtonTolerance) {
      const MatrixXd half = information.solve(at.meat).transpose();
      const MatrixXd sandwich = information.solve(half);
      LogisticFit fit{.coefficients = {beta.begin(), beta.end()}};
      for (const auto& column : sandwich.colwise())
        fit.covariance.emplace_back(column.begin(), column.end());
      return fit;
    }
    beta += step / std::max(1.0, step.norm());  // A long step could overshoot.
  }
  return std::nullopt;
}

std::optional<ScoreEstimate> LogisticFit::FiellerRatio(size_t numerator, size_t denominator,
                                                       int64_t degrees_of_freedom) const {
  const double t_squared = std::pow(StudentCriticalValue(degrees_of_freedom), 2);
  const auto term = [&](size_t i, size_t j) {
    return coefficients[i] * coefficients[j] - t_squared * covariance[i][j];
  };
  const double a = term(denominator, denominator);
  const double b = term(denominator, numerator);
  if (a <= 0) return std::nullopt;
  const double root = std::sqrt(b * b - a * term(numerator, numerator));
  return ScoreEstimate{coefficients[numerator] / coefficients[denominator], (b - root) / a,
                       (b + root) / a};
}

}  // namespace tabiya
