// The jobs that a worker holds, from their lease until they are finished or given up.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "engine/search/search.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

struct HeldJob {
  std::string lease;
  v1::LeasedJob leased;
  int threads = 1;                    // That it keeps from other jobs.
  StopToken stop_token;               // Stopped once the job is no longer wanted.
  std::optional<absl::Time> started;  // The backlog's.
};

// Any thread may use it.
class Backlog {
 public:
  explicit Backlog(int threads) : threads_(threads) {}

  // Waits until more jobs are needed and says how many; 0 once closed. About half a second of work
  // is held in reserve, so that threads do not wait for the coordinator and long jobs are not
  // hoarded.
  int AwaitDemand();
  // Holds no reserve until more jobs have been timed.
  void ForgetPace();

  std::vector<std::shared_ptr<HeldJob>> Add(v1::LeaseResponse lease);
  // False if the job is no longer held.
  bool Start(HeldJob& job);
  // For each job that was started. Says whether it was the last one held.
  bool Finish(const HeldJob& job);

  // How often the leases should be renewed, and what to say then.
  absl::Duration RenewalInterval() const;
  v1::RenewRequest Progress() const;
  // Gives up the jobs that have waited long behind others, and adds them to `request`. They make no
  // progress here, and another worker may be idle.
  void GiveUpStale(v1::ReleaseRequest& request);
  void Revoke(const std::string& token);

  // Zero while it holds a job.
  absl::Duration IdleTime() const;

  // Stops every job.
  void Close();
  // Returns whether it is closed, after waiting up to `timeout` for that.
  bool AwaitClosed(absl::Duration timeout) const;

 private:
  struct Lease {
    absl::Time came;
    std::list<std::shared_ptr<HeldJob>> jobs;
    int64_t progress = 1;  // Without that of `jobs`.
  };

  struct Pace {
    std::optional<absl::Duration> typical_job;
    int finished = 0;  // Counted up to kMaxReserved.
  };

  int Demand() const ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  // Stops the lease's jobs, and forgets those that have not started.
  static void Stop(Lease& lease, bool started_too);
  void Recount() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const int threads_;
  mutable absl::Mutex mutex_;
  std::map<std::string, Lease> leases_ ABSL_GUARDED_BY(mutex_);
  absl::Duration term_ ABSL_GUARDED_BY(mutex_) = absl::Seconds(1);
  int held_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::Time last_held_ ABSL_GUARDED_BY(mutex_) = absl::Now();
  int threads_each_ ABSL_GUARDED_BY(mutex_) = 1;
  Pace pace_ ABSL_GUARDED_BY(mutex_);
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace tabiya
