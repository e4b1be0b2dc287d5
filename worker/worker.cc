#include "worker/worker.h"

#include <spdlog/spdlog.h>

#include <thread>

#include "base/status.h"
#include "worker/backlog.h"
#include "worker/calls.h"
#include "worker/job_pool.h"
#include "worker/outbox.h"
#include "worker/runner.h"

namespace tabiya {
namespace {

constexpr uint32_t kLeaseWaitMilliseconds = 600'000;
constexpr absl::Duration kCallTimeout = absl::Seconds(60);
constexpr absl::Duration kShutdownTimeout = absl::Seconds(5);
constexpr absl::Duration kShortestRenewalTimeout = absl::Seconds(2);
constexpr absl::Duration kReportInterval = absl::Milliseconds(250);
constexpr absl::Duration kAdoptionInterval = absl::Seconds(5);

v1::JoinRequest JoinRequestOf(const WorkerOptions& options) {
  v1::JoinRequest request;
  request.set_name(options.name);
  request.add_engines(EngineIdentity());
  request.set_threads(options.threads);
  request.set_signature(options.signature);
  request.set_tablebases(options.syzygy.identity);
  for (const std::shared_ptr<uci::Program>& program : options.outside) {
    v1::OutsideEngine& engine = *request.add_outside_engines();
    engine.set_identity(program->identity());
    for (const std::string& variant : program->Variants()) engine.add_variants(variant);
  }
  return request;
}

// If it fails, the worker's leases run out by themselves.
void Leave(const Link& link, int64_t worker) {
  v1::ReleaseRequest request;
  request.set_worker(worker);
  request.set_leaving(true);
  WorkCalls(link, kShutdownTimeout).Release(request, kShutdownTimeout).IgnoreError();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const int64_t>> RegisterWorker(const Link& link,
                                                              const WorkerOptions& options) {
  TABIYA_ASSIGN_OR_RETURN(const v1::JoinResponse response,
                          WorkCalls(link, kCallTimeout).Join(JoinRequestOf(options)));
  return std::shared_ptr<const int64_t>(new int64_t(response.worker()), [link](const int64_t* id) {
    Leave(link, *std::unique_ptr<const int64_t>(id));
  });
}

// Leasing, reporting and renewing have a thread each, so that none waits for another's call.
class Worker::Loops {
 public:
  Loops(const Link& link, WorkerOptions options)
      : link_(link),
        options_(std::move(options)),
        engines_(
            options_.outside,
            [this](const std::string& hash) { return Fetch(&WorkCalls::GetNet, hash); },
            [this](const std::string& hash) { return Fetch(&WorkCalls::GetBook, hash); },
            options_.syzygy),
        backlog_(options_.threads),
        pool_(std::make_unique<JobPool>(options_.threads)) {
    threads_.emplace_back([this] { Repeat("leasing", &Loops::LeaseMore); });
    threads_.emplace_back([this] { Repeat("reporting", &Loops::Report); });
    threads_.emplace_back([this] { Repeat("renewing", &Loops::Renew); });
  }

  ~Loops() {
    backlog_.Close();
    outbox_.Close();
    calls_.Close();
    threads_.clear();
    pool_.reset();
    WorkCalls last_calls(link_, kShutdownTimeout);
    while (const std::optional<v1::ReportRequest> request = outbox_.Next()) {
      if (!Send(last_calls, *request).ok()) break;
    }
    if (id_ != 0) Leave(link_, id_);
  }

  absl::Status FatalError() const {
    const absl::MutexLock lock(&mutex_);
    return fatal_error_;
  }
  absl::Duration IdleTime() const { return backlog_.IdleTime(); }

 private:
  void Repeat(const char* doing, absl::Status (Loops::*step)()) {
    Backoff backoff;
    absl::Status last;
    while (!backlog_.AwaitClosed(last.ok() ? absl::ZeroDuration() : backoff.After(last))) {
      const absl::Status before = std::exchange(last, (this->*step)());
      if (absl::IsUnauthenticated(last)) GiveUp(last);
      if (last.ok()) backoff.Reset();
      if (last.code() == before.code() || backlog_.AwaitClosed(absl::ZeroDuration())) continue;
      if (last.ok()) {
        spdlog::info("{} works again", doing);
      } else {
        spdlog::warn("{} failed, and will be tried until it works: {}", doing, MessageOf(last));
      }
    }
  }

  void GiveUp(const absl::Status& reason) {
    const absl::MutexLock lock(&mutex_);
    fatal_error_.Update(reason);
    backlog_.Close();
  }

  absl::Status Join() {
    const absl::StatusOr<v1::JoinResponse> joined = calls_.Join(JoinRequestOf(options_));
    if (const absl::Status& status = joined.status(); !status.ok()) {
      if (absl::IsPermissionDenied(status) || absl::IsFailedPrecondition(status) ||
          absl::IsInvalidArgument(status))
        GiveUp(status);
      return status;
    }
    if (!options_.spool.empty())
      outbox_.SpoolIn(options_.spool / ContentHash(joined->spool()).substr(0, 16));
    id_ = joined->worker();
    spdlog::info("joined as worker {} with {} threads", joined->worker(), options_.threads);
    return absl::OkStatus();
  }

  absl::Status LeaseMore() {
    if (id_ == 0) return Join();
    const int demand = backlog_.AwaitDemand();
    if (outbox_.IsFull())
      return absl::ResourceExhaustedError("too many results wait to be reported");
    v1::LeaseRequest request;
    request.set_worker(id_);
    // What comes after the queue has run dry is likely another run's, and may be far slower. So a
    // large batch is never waited for.
    request.set_max_jobs(ran_dry_ ? std::min(demand, options_.threads) : demand);
    request.set_wait_milliseconds(ran_dry_ ? kLeaseWaitMilliseconds : 0);
    request.set_run(options_.run);
    absl::StatusOr<v1::LeaseResponse> lease = calls_.Lease(request);
    if (absl::IsNotFound(lease.status())) {
      const v1::RenewRequest held = backlog_.Progress();
      for (const std::string& token : held.leases()) backlog_.Revoke(token);
      id_ = 0;
    }
    if (std::exchange(ran_dry_, !lease.ok() || lease->jobs_size() == 0)) backlog_.ForgetPace();
    if (ran_dry_) return lease.status();
    for (const std::shared_ptr<HeldJob>& job : backlog_.Add(*std::move(lease)))
      pool_->Add(job->threads, job->stop_token.stop,
                 [this, job, worker = request.worker()] { Run(worker, *job); });
    return absl::OkStatus();
  }

  void Run(int64_t worker, HeldJob& job) {
    if (!backlog_.Start(job)) return;
    v1::ReportedResult reported;
    reported.set_lease(job.lease);
    reported.set_key(job.leased.key());
    *reported.mutable_result() = RunJob(job.leased.job(), engines_, job.stop_token);
    const bool whole = !job.stop_token.stop;
    const bool last = backlog_.Finish(job);
    if (whole) outbox_.Add(worker, reported, /*flush=*/last);
  }

  // Waits out a coordinator that is away, which is no fault of the job's.
  absl::StatusOr<std::string> Fetch(decltype(&WorkCalls::GetNet) method, const std::string& hash) {
    for (Backoff backoff;;) {
      absl::StatusOr<std::string> file = (calls_.*method)(hash);
      if (file.ok() || absl::IsNotFound(file.status()) || absl::IsInvalidArgument(file.status()) ||
          backlog_.AwaitClosed(backoff.After(file.status())))
        return file;
    }
  }

  absl::Status Report() {
    outbox_.Await(kReportInterval);
    if (id_ != 0 && absl::Now() >= next_adoption_) {
      const size_t adopted = outbox_.Adopt();
      if (adopted > 0) spdlog::info("sending {} spooled results", adopted);
      if (adopted == 0) next_adoption_ = absl::Now() + kAdoptionInterval;
    }
    const std::optional<v1::ReportRequest> request = outbox_.Next();
    return request ? Send(calls_, *request) : absl::OkStatus();
  }

  absl::Status Send(WorkCalls& calls, const v1::ReportRequest& request) {
    absl::Status status = calls.Report(request);
    if (absl::IsInvalidArgument(status)) {
      spdlog::warn("{} results were refused, and their jobs will be done again: {}",
                   request.results_size(), MessageOf(status));
      status = absl::OkStatus();
    }
    status.ok() ? outbox_.Acknowledge() : outbox_.Sync();
    return status;
  }

  absl::Status Renew() {
    const absl::Duration interval = backlog_.RenewalInterval();
    if (backlog_.AwaitClosed(interval)) return absl::OkStatus();
    // In time to try another coordinator.
    const absl::Duration limit = std::max(2 * interval, kShortestRenewalTimeout);
    backlog_.GiveUpStale(stale_);
    if (stale_.keys_size() > 0) {
      stale_.set_worker(id_);
      const absl::Status released = calls_.Release(stale_, limit);
      if (!released.ok() && !absl::IsNotFound(released)) return released;
      stale_.Clear();
    }
    v1::RenewRequest request = backlog_.Progress();
    if (request.leases_size() == 0) return absl::OkStatus();
    request.set_worker(id_);
    const absl::StatusOr<v1::RenewResponse> response = calls_.Renew(request, limit);
    if (!response.ok() && !absl::IsNotFound(response.status())) return response.status();
    for (const std::string& token : response.ok() ? response->revoked() : request.leases())
      backlog_.Revoke(token);
    return absl::OkStatus();
  }

  const Link link_;
  const WorkerOptions options_;
  WorkCalls calls_{link_, kCallTimeout};
  Engines engines_;
  Backlog backlog_;
  Outbox outbox_;
  std::unique_ptr<JobPool> pool_;
  std::atomic<int64_t> id_ = options_.id != nullptr ? *options_.id : 0;
  absl::Time next_adoption_;  // The reporter's alone.
  bool ran_dry_ = true;       // The leaser's alone.
  v1::ReleaseRequest stale_;  // The renewer's alone.
  mutable absl::Mutex mutex_;
  absl::Status fatal_error_ ABSL_GUARDED_BY(mutex_);
  std::vector<std::jthread> threads_;
};

Worker::Worker(const Link& link, WorkerOptions options)
    : loops_(std::make_unique<Loops>(link, std::move(options))) {}
Worker::~Worker() = default;

absl::Status Worker::FatalError() const { return loops_->FatalError(); }
absl::Duration Worker::IdleTime() const { return loops_->IdleTime(); }

}  // namespace tabiya
