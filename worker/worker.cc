#include "worker/worker.h"

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <spdlog/spdlog.h>

#include <thread>

#include "engine/search/search.h"
#include "engine/status.h"
#include "proto/books.h"
#include "proto/status.h"
#include "tabiya/v1/work.grpc.pb.h"
#include "worker/backlog.h"
#include "worker/job_pool.h"
#include "worker/runner.h"

namespace tabiya {
namespace {

constexpr uint32_t kLeaseWaitMilliseconds = 10'000;
constexpr auto kCallLimit = std::chrono::seconds(60);
constexpr auto kFarewellLimit = std::chrono::seconds(5);
constexpr absl::Duration kReportInterval = absl::Milliseconds(250);
constexpr absl::Duration kFirstRetry = absl::Milliseconds(100);
constexpr absl::Duration kLongestRetry = absl::Seconds(3);

v1::JoinRequest JoinRequestOf(const WorkerOptions& options) {
  v1::JoinRequest request;
  request.set_name(options.name);
  request.add_engines(EngineIdentity());
  request.set_threads(options.threads);
  for (const std::shared_ptr<uci::Program>& program : options.outside) {
    v1::OutsideEngine& engine = *request.add_outside_engines();
    engine.set_identity(program->identity());
    for (const std::string& variant : program->Variants()) engine.add_variants(variant);
  }
  return request;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const int64_t>> Enlist(const std::shared_ptr<grpc::Channel>& channel,
                                                      const WorkerOptions& options) {
  grpc::ClientContext call;
  v1::JoinResponse response;
  TABIYA_RETURN_IF_ERROR(
      FromGrpc(v1::Work::Stub(channel).Join(&call, JoinRequestOf(options), &response)));
  return std::shared_ptr<const int64_t>(
      new int64_t(response.worker()), [channel](const int64_t* id) {
        v1::ReleaseRequest request;
        request.set_worker(*std::unique_ptr<const int64_t>(id));
        request.set_leaving(true);
        grpc::ClientContext farewell;
        v1::ReleaseResponse unwanted;
        v1::Work::Stub(channel).Release(&farewell, request, &unwanted);
      });
}

// One thread leases and another reports and renews, since a lease may be long in coming.
class Worker::Loops {
 public:
  Loops(const std::shared_ptr<grpc::Channel>& channel, WorkerOptions options)
      : stub_(v1::Work::NewStub(channel)),
        options_(std::move(options)),
        engines_(
            options_.outside,
            [this](const std::string& hash) { return Fetch(&Loops::CallForNet, hash); },
            [this](const std::string& hash) { return Fetch(&Loops::CallForBook, hash); }),
        backlog_(options_.threads),
        pool_(std::make_unique<JobPool>(options_.threads)),
        leaser_([this] { Repeat("leasing", &Loops::LeaseMore); }),
        reporter_([this] { Repeat("reporting", &Loops::ReportAndRenew); }) {}

  ~Loops() {
    backlog_.Close();
    {
      const absl::MutexLock lock(&mutex_);
      if (lease_call_ != nullptr) lease_call_->TryCancel();
    }
    leaser_.join();
    reporter_.join();
    pool_.reset();
    // If these fail, the leases run out by themselves.
    while (!backlog_.PeekResults().empty() && Report(kFarewellLimit).ok()) {
    }
    v1::ReleaseResponse response;
    v1::ReleaseRequest request;
    request.set_leaving(true);
    if (id_ != 0) CallWithTokens(&v1::Work::Stub::Release, request, kFarewellLimit, &response);
  }

 private:
  void Repeat(const char* doing, grpc::Status (Loops::*step)()) {
    absl::Duration pause = absl::ZeroDuration();
    while (!backlog_.AwaitClosed(pause)) {
      const grpc::Status status = (this->*step)();
      if (!status.ok() && pause == absl::ZeroDuration() && !backlog_.AwaitClosed(pause)) {
        spdlog::warn("{} failed, and will be tried until it works: {}", doing,
                     status.error_message());
      }
      pause =
          status.ok() ? absl::ZeroDuration() : std::clamp(2 * pause, kFirstRetry, kLongestRetry);
    }
  }

  // Makes a call of the leasing thread, which closing cancels.
  template <typename Request, typename Response, typename Method>
  grpc::Status CallWhileOpen(Method method, const Request& request, Response& response) {
    grpc::ClientContext call;
    call.set_deadline(std::chrono::system_clock::now() + kCallLimit);
    {
      const absl::MutexLock lock(&mutex_);
      if (backlog_.AwaitClosed(absl::ZeroDuration())) return grpc::Status::CANCELLED;
      lease_call_ = &call;
    }
    grpc::Status status = (*stub_.*method)(&call, request, &response);
    const absl::MutexLock lock(&mutex_);
    lease_call_ = nullptr;
    return status;
  }

  grpc::Status Join() {
    v1::JoinResponse response;
    grpc::Status status = CallWhileOpen(&v1::Work::Stub::Join, JoinRequestOf(options_), response);
    id_ = response.worker();
    if (status.ok())
      spdlog::info("joined as worker {} with {} threads", response.worker(), options_.threads);
    return status;
  }

  grpc::Status LeaseMore() {
    if (id_ == 0) return Join();
    v1::LeaseRequest request;
    request.set_worker(id_);
    // What comes after the queue has run dry is likely another run's, and may be far slower. So a
    // large batch is never waited for.
    const int demand = backlog_.AwaitDemand();
    request.set_max_jobs(ran_dry_ ? std::min(demand, options_.threads) : demand);
    request.set_wait_milliseconds(ran_dry_ ? kLeaseWaitMilliseconds : 0);
    request.set_run(options_.run);
    v1::LeaseResponse lease;
    grpc::Status status = CallWhileOpen(&v1::Work::Stub::Lease, request, lease);
    if (status.error_code() == grpc::StatusCode::NOT_FOUND) id_ = 0;
    if (std::exchange(ran_dry_, !status.ok() || lease.jobs_size() == 0)) backlog_.ForgetPace();
    if (ran_dry_) return status;

    lease_milliseconds_ = lease.lease_milliseconds();
    const int threads = ThreadsFor(lease.jobs(0).job());
    const Backlog::StopFlag stop = backlog_.AddLease(lease.lease(), lease.jobs_size(), threads);
    for (v1::LeasedJob& job : *lease.mutable_jobs()) {
      pool_->Add(threads, [this, stop, token = lease.lease(), job = std::move(job)] {
        Run(token, job, *stop);
      });
    }
    return status;
  }

  void Run(const std::string& token, const v1::LeasedJob& job, const std::atomic<bool>& stop) {
    const absl::Time start = absl::Now();
    v1::ReportedResult reported;
    reported.set_lease(token);
    reported.set_key(job.key());
    if (!stop) *reported.mutable_result() = RunJob(job.job(), engines_, stop);
    backlog_.FinishJob(token, stop ? std::nullopt : std::optional(std::move(reported)),
                       absl::Now() - start);
  }

  absl::StatusOr<std::string> CallForNet(grpc::ClientContext& call, const std::string& hash) {
    v1::NetId id;
    id.set_net(hash);
    v1::Net net;
    TABIYA_RETURN_IF_ERROR(FromGrpc(stub_->GetNet(&call, id, &net)));
    return net.contents();
  }

  absl::StatusOr<std::string> CallForBook(grpc::ClientContext& call, const std::string& hash) {
    v1::BookId id;
    id.set_hash(hash);
    const auto reader = stub_->GetBook(&call, id);
    TABIYA_ASSIGN_OR_RETURN(const v1::BookChunk file,
                            ReadChunks([&](v1::BookChunk* chunk) { return reader->Read(chunk); }));
    TABIYA_RETURN_IF_ERROR(FromGrpc(reader->Finish()));
    return file.contents();
  }

  // Waits out a coordinator that is away, which is no fault of the job's.
  absl::StatusOr<std::string> Fetch(decltype(&Loops::CallForNet) method, const std::string& hash) {
    while (true) {
      grpc::ClientContext call;
      call.set_deadline(std::chrono::system_clock::now() + kCallLimit);
      absl::StatusOr<std::string> file = (this->*method)(call, hash);
      if (file.ok() || absl::IsNotFound(file.status()) || backlog_.AwaitClosed(kLongestRetry))
        return file;
    }
  }

  grpc::Status ReportAndRenew() {
    const absl::Duration renewal = absl::Milliseconds(lease_milliseconds_.load()) / 3;
    backlog_.AwaitResults(std::min(kReportInterval, renewal));
    if (backlog_.Tokens().empty()) last_renewal_ = absl::Now();
    if (absl::Now() >= last_renewal_ + renewal) {
      v1::RenewResponse response;
      grpc::Status status =
          CallWithTokens(&v1::Work::Stub::Renew, v1::RenewRequest(), kCallLimit, &response);
      if (!status.ok()) return status;
      last_renewal_ = absl::Now();
      for (const std::string& token : response.revoked()) backlog_.Revoke(token);
    }
    return Report(kCallLimit);
  }

  grpc::Status Report(std::chrono::seconds limit) {
    v1::ReportRequest request;
    request.set_worker(id_);
    for (v1::ReportedResult& result : backlog_.PeekResults())
      *request.add_results() = std::move(result);
    if (request.results_size() == 0) return grpc::Status::OK;
    grpc::ClientContext call;
    call.set_deadline(std::chrono::system_clock::now() + limit);
    v1::ReportResponse response;
    grpc::Status status = stub_->Report(&call, request, &response);
    if (status.ok()) backlog_.Acknowledge(request.results_size());
    return status;
  }

  // Calls a method that takes all the leases held.
  template <typename Request, typename Response, typename Method>
  grpc::Status CallWithTokens(Method method, Request request, std::chrono::seconds limit,
                              Response* response) {
    request.set_worker(id_);
    for (const std::string& token : backlog_.Tokens()) request.add_leases(token);
    grpc::ClientContext call;
    call.set_deadline(std::chrono::system_clock::now() + limit);
    return (*stub_.*method)(&call, request, response);
  }

  const std::unique_ptr<v1::Work::Stub> stub_;
  const WorkerOptions options_;
  Engines engines_;
  Backlog backlog_;
  std::unique_ptr<JobPool> pool_;
  std::atomic<int64_t> id_ = options_.id != nullptr ? *options_.id : 0;
  std::atomic<uint32_t> lease_milliseconds_ = 1000;
  bool ran_dry_ = true;                    // The leaser's alone.
  absl::Time last_renewal_ = absl::Now();  // The reporter's alone.
  absl::Mutex mutex_;
  grpc::ClientContext* lease_call_ ABSL_GUARDED_BY(mutex_) = nullptr;
  std::thread leaser_;
  std::thread reporter_;
};

Worker::Worker(const std::shared_ptr<grpc::Channel>& channel, WorkerOptions options)
    : loops_(std::make_unique<Loops>(channel, std::move(options))) {}
Worker::~Worker() = default;

}  // namespace tabiya
