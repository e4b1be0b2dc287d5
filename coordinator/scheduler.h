// Decides which jobs a worker gets, and has campaigns plan more as the queue runs dry.
#pragma once

#include <atomic>
#include <chrono>

#include "db/database.h"
#include "db/runs.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

// Any thread may use it, and any number of schedulers may share a database.
class Scheduler {
 public:
  static constexpr uint32_t kMaxBatch = 1024;

  Scheduler(db::Database& database, std::chrono::milliseconds lease_term)
      : database_(database), lease_term_(lease_term) {}

  std::chrono::milliseconds lease_term() const { return lease_term_; }

  // Does not wait. The response has no jobs if there are none for this worker, or if a few rounds
  // of planning found none; each round is announced as a change, so the caller knows to ask again.
  absl::StatusOr<v1::LeaseResponse> Lease(const v1::LeaseRequest& request);

  // Plans a round if the run has no job waiting, and says whether it did. A run whose results are
  // all stored thus finishes with no worker.
  absl::StatusOr<bool> Advance(const db::Run& run);

 private:
  absl::StatusOr<v1::LeaseResponse> Claim(const db::Run& run, const v1::LeaseRequest& request);
  // False if the campaign must wait for results first.
  absl::StatusOr<bool> PlanRound(const db::Run& seen);
  absl::Status ExpireLeasesIfDue();

  db::Database& database_;
  const std::chrono::milliseconds lease_term_;
  std::atomic<std::chrono::steady_clock::time_point> next_expiry_{};
  std::atomic<int64_t> planned_ = 0;  // Jobs and records, of all runs.
};

}  // namespace tabiya
