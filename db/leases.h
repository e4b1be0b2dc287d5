// The batches of jobs that workers hold. Time is the database's. Every function here
// belongs in a transaction.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

// A job's losses are the leases that ran out with it. Chance explains one.
inline constexpr int kLossesToBeAlone = 2;
inline constexpr int kMaxLosses = 5;

struct WaitingJob {
  std::string key;
  int64_t setup_id = 0;
  std::string input;
  // Workers that have had their turn at it, while it can go to another.
  std::vector<int64_t> not_for;
  bool stored = false;  // Another run's result came in while this job was being queued.
  int64_t losses = 0;
};

// Locks a block of a run's first waiting jobs for some workers, passing over those that are being
// done for another run. Large jobs make a smaller block.
absl::StatusOr<std::vector<WaitingJob>> ClaimJobs(Connection& connection, int64_t run,
                                                  const std::vector<int64_t>& workers,
                                                  int64_t count);

struct Lease {
  std::string token;
  int64_t worker = 0;
  int64_t run = 0;  // Zero for audits.
  std::vector<std::string> keys;
};

// For jobs or audits that the transaction has locked, all of one run. The commit does not wait for
// the disk: if a crash loses the leases, their jobs are just done again.
absl::Status OpenLeases(Connection& connection, const std::vector<Lease>& leases,
                        std::chrono::milliseconds term);

// Whether or not they have run out.
absl::StatusOr<std::vector<Lease>> FindLeases(Connection& connection,
                                              const std::vector<std::string>& tokens);

struct Renewal {
  std::string token;
  int64_t worker = 0;
  int64_t progress = 0;
};

// Renews those whose progress has risen. Returns those that are their workers' and have a job that
// is still wanted.
absl::StatusOr<std::vector<Renewal>> RenewLeases(Connection& connection,
                                                 const std::vector<Renewal>& renewals,
                                                 std::chrono::milliseconds term);

// Ends one of the leases, if it keeps another owner waiting who has none, and returns it. Both must
// have lasted for `patience`. A run that has given way after some time makes others do so only
// after twice that, so long jobs too come to an end.
absl::StatusOr<std::vector<std::string>> PreemptLease(Connection& connection,
                                                      const std::vector<Renewal>& held,
                                                      std::chrono::milliseconds patience);

// NOT_FOUND unless a worker of the party has a lease of a run that names this net or book file.
absl::Status CheckNeedsFile(Connection& connection, const std::string& party,
                            const std::string& hash);

// These put unfinished jobs back in the queue.
absl::Status ReleaseLeases(Connection& connection, int64_t worker,
                           const std::vector<std::string>& tokens);
absl::Status ReleaseWorkers(Connection& connection, const std::vector<int64_t>& workers);
absl::Status ReleaseJobs(Connection& connection, int64_t worker,
                         const std::vector<std::string>& tokens,
                         const std::vector<std::string>& keys);
// Returns how many. They count a loss if `blame`, unless the database has only just come up.
absl::StatusOr<int64_t> ExpireLeases(Connection& connection, std::chrono::milliseconds term,
                                     bool blame);

struct WantedJob {
  std::string key;
  int64_t setup_id = 0;
  std::string input;
};

// Those of `keys` that some run waits for, or that are to be audited.
absl::StatusOr<std::vector<WantedJob>> FindWantedJobs(Connection& connection,
                                                      const std::vector<std::string>& keys,
                                                      bool as_audits);

// Forgets those of the leases whose jobs are all done.
absl::Status CloseLeases(Connection& connection, const std::vector<std::string>& tokens);

}  // namespace tabiya::db
