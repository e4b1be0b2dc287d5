// Taking a locked run back to an earlier record, so that its planner goes on from there. Its jobs
// leave the queue. Every function here belongs in a transaction.
#pragma once

#include "db/runs.h"

namespace tabiya::db {

// For a run with a job for each record. It goes back to a multiple of `round`, at or before both
// `first` and its first record with no result. A cancelled one just has its results counted again.
absl::Status RewindRecords(Connection& connection, const Run& run, int64_t first, int64_t round);

absl::Status RewindInquiries(Connection& connection, int64_t run, int64_t first);

// For a run whose ordinals are rounds. One that was cut short is to stop at the same round.
absl::Status RewindToStart(Connection& connection, const Run& run);

}  // namespace tabiya::db
