// Removing a run, and the results that only it uses.
#pragma once

#include "db/runs.h"

namespace tabiya::db {

struct Removal {
  int64_t results = 0;
  int64_t bytes = 0;
  std::vector<int64_t> sharing_runs;
};

// Says what would go. Results are shared only among one owner's runs, and those stay locked until
// the transaction ends.
absl::StatusOr<Removal> PlanRemoval(Connection& connection, const Run& run);
// In the same transaction.
absl::Status RemoveRun(Connection& connection, int64_t run);

// Lets the room be used again. It is for outside a transaction; see VacuumQueue.
absl::Status VacuumResults(Connection& connection, const std::string& more_tables);

}  // namespace tabiya::db
