// The batches of jobs that workers hold. Time is the database's. Every function here
// belongs in a transaction.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

struct ClaimedJob {
  std::string key;
  std::string job;      // A Job message.
  bool stored = false;  // Another run's result came in while this job was being queued.
};

struct Lease {
  std::string token;
  std::vector<ClaimedJob> jobs;  // Empty if the run had none waiting.
};

// Takes a run's first waiting jobs, passing over those that are being done for another run.
// Large jobs make a smaller batch.
absl::StatusOr<Lease> ClaimJobs(Connection& connection, int64_t run, int64_t worker, int64_t count,
                                std::chrono::milliseconds term);

// Returns the tokens whose jobs are not wanted: the run was cancelled, or the lease is forgotten.
absl::StatusOr<std::vector<std::string>> RenewLeases(Connection& connection, int64_t worker,
                                                     const std::vector<std::string>& tokens,
                                                     std::chrono::milliseconds term);

// Both put the unfinished jobs back in the queue.
absl::Status ReleaseLeases(Connection& connection, int64_t worker,
                           const std::vector<std::string>& tokens);
absl::Status ExpireLeases(Connection& connection);

struct GivenJob {
  int64_t index = 0;  // In the question.
  int64_t setup_id = 0;
  std::string job;  // A Job message.
};

// Of the pairs of a lease and a job, those that were given to the worker and are still wanted,
// whether or not the lease has run out.
absl::StatusOr<std::vector<GivenJob>> FindGivenJobs(Connection& connection, int64_t worker,
                                                    const std::vector<std::string>& tokens,
                                                    const std::vector<std::string>& keys);

// Forgets those of the leases whose jobs are all done.
absl::Status CloseLeases(Connection& connection, const std::vector<std::string>& tokens);

}  // namespace tabiya::db
