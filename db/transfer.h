// The rows of a whole run, as it leaves one database and enters another. Every function here
// belongs in a transaction.
#pragma once

#include "db/queue.h"
#include "db/runs.h"

namespace tabiya::db {

absl::StatusOr<std::vector<std::string>> NeedsOf(Connection& connection, int64_t run);

// A stored result that a run rests on.
struct UsedResult {
  std::string key;
  int64_t ordinal = 0;
  int symmetry = 0;  // Negative for one of an inquiry's jobs.
  std::string job_template;
  // Of a search. All are empty for a game.
  std::string rule_set;
  std::string fen;
  std::string steps;
  std::string result;
};

// Those of the records from `first` up to `end`, in the order in which they were read.
absl::StatusOr<std::vector<UsedResult>> ReadUsedResults(Connection& connection, int64_t run,
                                                        int64_t first, int64_t end);

// Gives records the jobs that answer them, which are not queued.
absl::Status LinkJobs(Connection& connection, int64_t run, const std::vector<PlannedJob>& jobs);

// Makes a run done, and returns whether its records and their results add up to its total.
absl::StatusOr<bool> SealRun(Connection& connection, int64_t run);

}  // namespace tabiya::db
