// The jobs that a worker holds, from their lease until the coordinator has their results.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

// Any thread may use it.
class Backlog {
 public:
  // Raised when the jobs of a lease are no longer wanted.
  using StopFlag = std::shared_ptr<std::atomic<bool>>;

  explicit Backlog(int threads) : threads_(threads) {}

  // Waits until more jobs are needed and says how many; 0 once closed. About half a second of work
  // is held in reserve, so that threads do not wait for the coordinator and long jobs are not
  // hoarded.
  int AwaitDemand();
  // Holds no reserve until more jobs have been timed.
  void ForgetPace();

  StopFlag AddLease(const std::string& token, int jobs, int threads_each);
  // `result` is empty if the job was stopped.
  void FinishJob(const std::string& token, std::optional<v1::ReportedResult> result,
                 absl::Duration took);

  // Waits until there is a result and nothing else to do, until closed, or for `timeout`.
  void AwaitResults(absl::Duration timeout);
  // The oldest results that fit in one message. They stay until Acknowledge.
  std::vector<v1::ReportedResult> PeekResults() const;
  void Acknowledge(size_t count);

  std::vector<std::string> Tokens() const;
  void Revoke(const std::string& token);

  // Stops every job, but keeps the leases listed so that they can be handed back.
  void Close();
  // Returns whether it is closed, after waiting up to `timeout` for that.
  bool AwaitClosed(absl::Duration timeout) const;

 private:
  struct Lease {
    int jobs = 0;  // Neither acknowledged nor revoked.
    StopFlag stop;
  };

  int Demand() const ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  void Forget(const std::string& token) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const int threads_;
  mutable absl::Mutex mutex_;
  std::map<std::string, Lease> leases_ ABSL_GUARDED_BY(mutex_);
  std::vector<v1::ReportedResult> results_ ABSL_GUARDED_BY(mutex_);
  int unfinished_ ABSL_GUARDED_BY(mutex_) = 0;
  int threads_each_ ABSL_GUARDED_BY(mutex_) = 1;
  std::optional<absl::Duration> typical_job_ ABSL_GUARDED_BY(mutex_);
  int finished_ ABSL_GUARDED_BY(mutex_) = 0;  // Counted up to kMostReserved.
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace tabiya
