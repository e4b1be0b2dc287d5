// A worker whose results are made up, so that only the service is at work.
#pragma once

#include <chrono>

#include "absl/time/clock.h"
#include "engine/search/bench.h"
#include "tests/support/status.h"
#include "worker/calls.h"

namespace tabiya {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// It has a connection of its own, and waits as a real one does when it is put off.
class SimulatedWorker {
 public:
  SimulatedWorker(const std::string& address, const std::string& token)
      : calls_(Must(Link::Dial({address, token})), absl::Seconds(60)) {
    v1::JoinRequest join;
    join.add_engines(EngineIdentity());
    join.set_signature(BenchSignature());
    Persist([&] {
      const auto joined = calls_.Join(join);
      if (joined.ok()) id_ = joined->worker();
      return joined.status();
    });
  }

  v1::LeaseResponse Lease(uint32_t most) {
    v1::LeaseRequest ask;
    ask.set_worker(id_);
    ask.set_max_jobs(most);
    ask.set_wait_milliseconds(5000);
    absl::StatusOr<v1::LeaseResponse> lease;
    Persist([&] { return (lease = calls_.Lease(ask)).status(); });
    return *lease;
  }

  void Renew(const v1::LeaseResponse& lease, int64_t progress) {
    v1::RenewRequest renewal;
    renewal.set_worker(id_);
    renewal.add_leases(lease.lease());
    renewal.add_progress(progress);
    Persist([&] { return calls_.Renew(renewal, absl::InfiniteDuration()).status(); });
  }

  void Report(const v1::LeaseResponse& lease, v1::JobResult (*result_of)(const v1::SearchJob&)) {
    v1::ReportRequest report;
    report.set_worker(id_);
    for (const v1::LeasedJob& job : lease.jobs()) {
      v1::ReportedResult& result = *report.add_results();
      result.set_lease(lease.lease());
      result.set_key(job.key());
      *result.mutable_result() = result_of(job.job().search());
    }
    Persist([&] { return calls_.Report(report); });
  }

 private:
  static void Persist(const std::function<absl::Status()>& call) {
    Backoff backoff;
    for (absl::Status status; !(status = call()).ok(); absl::SleepFor(backoff.After(status))) {
      if (!RetryDelayOf(status) && !absl::IsUnavailable(status)) Must(status);
    }
  }

  WorkCalls calls_;
  int64_t id_ = 0;
};

}  // namespace tabiya
