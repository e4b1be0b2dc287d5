// Keeps the queue in order: has runs plan more as it runs dry, and takes back lost jobs.
#pragma once

#include <atomic>

#include "coordinator/extension.h"
#include "coordinator/operation/metrics.h"
#include "coordinator/options.h"
#include "db/database.h"
#include "db/runs.h"

namespace tabiya {

// Any thread may use it, and any number of schedulers may share a database.
class Scheduler {
 public:
  Scheduler(db::Database& database, const CoordinatorOptions& options, const Extensions& extensions,
            Metrics& metrics)
      : database_(database), options_(options), extensions_(extensions), metrics_(metrics) {}

  // Plans a round of a run that has no job for some worker. False if it can plan none now.
  absl::StatusOr<bool> PlanMore(int64_t run);

  // Plans a round if the run has no job waiting, and says whether it did. A run whose results are
  // all stored thus finishes with no worker.
  absl::StatusOr<bool> Advance(const db::Run& run);

  // Plans a round of each run that is short of jobs, and says whether there was any.
  absl::StatusOr<bool> PlanAhead();
  absl::Status ExpireLeasesIfDue();
  absl::Status VacuumIfDue();
  absl::Status Vacuum();

 private:
  using Clock = std::chrono::steady_clock;

  bool MayPlan(const db::Run& run) const;
  // False if the run must wait for results first.
  absl::StatusOr<bool> PlanRound(const db::Run& seen);

  db::Database& database_;
  const CoordinatorOptions& options_;
  const Extensions& extensions_;
  Metrics& metrics_;
  const Clock::time_point started_ = Clock::now();
  std::atomic<Clock::time_point> next_expiry_{};
  std::atomic<Clock::time_point> next_vacuum_{};
  std::atomic<int64_t> unvacuumed_ = 0;  // Jobs and records that have been planned, of all runs.
};

}  // namespace tabiya
