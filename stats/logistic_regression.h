// Logistic regression on observations that come in clusters, such as the positions of one game.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "stats/score_interval.h"

namespace tabiya {

// Observations that share an outcome, and so are not independent.
struct ObservationCluster {
  std::vector<size_t> columns;  // The predictors that it has. The rest are zero throughout.
  std::vector<int8_t> rows;     // For each observation in turn, a value for each of `columns`.
  double outcome = 0;           // From 0 to 1.
};

struct LogisticFit {
  std::vector<double> coefficients;
  // The cluster-robust (sandwich) estimate, which runs low if few clusters bear on a coefficient.
  std::vector<std::vector<double>> covariance;

  // One coefficient over another, with Fieller's 95% interval. Nothing if the denominator is not
  // surely other than zero, since the interval is then unbounded.
  std::optional<ScoreEstimate> FiellerRatio(size_t numerator, size_t denominator,
                                            int64_t degrees_of_freedom) const;
};

// Maximum likelihood by Newton's method, with a slight ridge penalty that keeps the coefficient of
// a predictor that is always zero at zero. Nothing if it does not converge.
std::optional<LogisticFit> FitLogistic(std::span<const ObservationCluster> clusters,
                                       size_t predictors);

}  // namespace tabiya
