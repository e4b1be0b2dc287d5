// The results of searches.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

struct Evaluation {
  std::string key;
  int64_t worker = 0;
  int64_t setup_id = 0;
  std::string rule_set;
  std::string fen;
  std::string steps;
  Bytes result;
  // The result's headline again, for SQL.
  int64_t nodes = 0;
  int64_t depth = 0;
  std::optional<int> cp;
  std::optional<int> mate;
  double white_score = 0;
  std::optional<int> material;  // If a run's calibration is to replace `white_score`.
};

// The first result for a key stands. Returns the keys that were new. Give them in the order of
// their keys, so that two reports cannot deadlock.
absl::StatusOr<std::vector<std::string>> StoreEvaluations(
    Connection& connection, const std::vector<Evaluation>& evaluations);

// For each key its SearchResult message, which is empty if none is stored.
absl::StatusOr<std::vector<std::string>> FindEvaluations(Connection& connection,
                                                         const std::vector<std::string>& keys);

struct RunEvaluation {
  int64_t ordinal = 0;
  int64_t symmetry = 0;
  std::string result;  // Empty if there is none.
  bool cached = false;
  std::string error;  // Why its job was given up.
};

// What is known of a run's planned records from `first` up to `end`, in order.
absl::StatusOr<std::vector<RunEvaluation>> ReadEvaluations(Connection& connection, int64_t run,
                                                           int64_t first, int64_t end);

}  // namespace tabiya::db
