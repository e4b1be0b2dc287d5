// Barring workers, and taking back what they gave. Every function here belongs in a transaction.
#pragma once

#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

// Those that have the id, or the name, or the party. Zero and empty match none.
absl::StatusOr<std::vector<int64_t>> FindWorkers(Connection& connection, int64_t id,
                                                 const std::string& name, const std::string& party);
// Those that lost an audit, and whose results are still stored.
absl::StatusOr<std::vector<int64_t>> ConvictedWorkers(Connection& connection);

// Also lifts the bar from the others of their names and parties, which would pass it on.
absl::Status RestoreWorkers(Connection& connection, const std::vector<int64_t>& workers);

struct Withdrawn {
  struct Taint {
    int64_t run = 0;
    int64_t first = 0;  // No record before this one rests on a withdrawn result.
  };

  int64_t results = 0;
  std::vector<Taint> taints;
  std::vector<int64_t> failed_runs;  // In which the workers helped to have a job given up.
};

// Bars the workers, and deletes their leases, results and votes. All runs stay locked, so that the
// caller can rewind the tainted ones before anything else sees them.
absl::StatusOr<Withdrawn> WithdrawWorkers(Connection& connection,
                                          const std::vector<int64_t>& workers);

}  // namespace tabiya::db
