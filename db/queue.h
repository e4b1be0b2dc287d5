// The jobs that runs wait for, and the runs' counts of them. But for VacuumQueue, every function
// here belongs in a transaction.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

inline constexpr int kMaxFailures = 3;

struct PlannedJob {
  int64_t ordinal = 0;
  std::string key;
  int symmetry = 0;
  Bytes input;
};

// Gives the records of a locked run, up to `planned`, their jobs. A job whose result is stored
// counts as done at once, and mirrored positions share one row of the queue.
absl::Status Enqueue(Connection& connection, int64_t run, const std::vector<PlannedJob>& jobs,
                     int64_t planned);

struct Queued {
  int64_t jobs = 0;                     // That were not in the run's queue before.
  std::optional<std::string> given_up;  // Why one of them has failed for good, if one has.
};

// Queues jobs of any setup for an open inquiry of a locked run. They count for no record.
absl::StatusOr<Queued> EnqueueForInquiry(Connection& connection, int64_t run, int64_t setup,
                                         const std::vector<PlannedJob>& jobs);

// Notes that the records from `ordinal` on may rest on the results of these jobs, which were
// read in this order.
absl::Status NoteUses(Connection& connection, int64_t run, int64_t ordinal,
                      const std::vector<std::string>& keys);

absl::StatusOr<bool> HasWaitingJobs(Connection& connection, int64_t run);
// Whether a job that was queued for the inquiry is neither done nor given up.
absl::StatusOr<bool> InquiryHasJobs(Connection& connection, int64_t run, int64_t ordinal);
// Whether any record below `ordinal` has no result yet.
absl::StatusOr<bool> HasJobsBefore(Connection& connection, int64_t run, int64_t ordinal);

// Counts jobs whose results are stored as done, once, for every run that waits for them. It is
// ABORTED if no run waits any longer for one of `fresh`, whose results this transaction has stored.
absl::Status CompleteJobs(Connection& connection, const std::vector<std::string>& keys,
                          const std::vector<std::string>& fresh = {});

// The same for those whose results are still stored once their runs are locked.
absl::Status CompleteStoredJobs(Connection& connection, const std::vector<std::string>& keys);

struct Failure {
  int64_t worker = 0;
  std::string lease;
  std::string key;
  std::string error;
  bool last = false;  // It gets no more tries.
};

// Puts a job that the lease still holds back in the queue, or gives it up at kMaxFailures.
absl::Status FailJob(Connection& connection, const Failure& failure);
// Puts the jobs of a locked run that were given up back in the queue.
absl::Status RetryJobs(Connection& connection, int64_t run);

// Forgets the jobs of a locked run.
absl::Status DropJobs(Connection& connection, int64_t run);

// Reclaims the room of finished jobs. An embedded server seldom lives to see its autovacuum.
// Each of `more_tables` follows a comma.
absl::Status VacuumQueue(Connection& connection, const std::string& more_tables);

}  // namespace tabiya::db
