#include <algorithm>

#include "absl/strings/ascii.h"
#include "coordinator/nets.h"
#include "coordinator/pinning.h"
#include "coordinator/results.h"
#include "coordinator/scheduler.h"
#include "coordinator/services.h"
#include "db/leases.h"
#include "db/workers.h"
#include "engine/status.h"
#include "proto/jobs.h"
#include "proto/status.h"
#include "tabiya/v1/work.grpc.pb.h"

namespace tabiya {
namespace {

constexpr uint32_t kMaxWaitMilliseconds = 30'000;
constexpr size_t kMaxNameBytes = 200;
// Expired leases are announced by nobody, so a waiting worker looks again this often.
constexpr absl::Duration kLookAgain = absl::Milliseconds(500);

absl::Status CheckUuid(const std::string& text) {
  bool valid = text.size() == 36;
  for (size_t at = 0; valid && at < text.size(); ++at) {
    const bool dash = at == 8 || at == 13 || at == 18 || at == 23;
    valid =
        dash ? text[at] == '-' : absl::ascii_isxdigit(text[at]) && !absl::ascii_isupper(text[at]);
  }
  return valid ? absl::OkStatus() : Invalid(Quoted(text), " is not a lease's token or a job's key");
}

template <typename Request>
absl::StatusOr<std::vector<std::string>> TokensOf(const Request& request) {
  for (const std::string& token : request.leases()) TABIYA_RETURN_IF_ERROR(CheckUuid(token));
  return std::vector<std::string>(request.leases().begin(), request.leases().end());
}

class WorkService final : public v1::Work::Service {
 public:
  explicit WorkService(ServiceContext context) : context_(context) {}

  grpc::Status Join(grpc::ServerContext* /*call*/, const v1::JoinRequest* request,
                    v1::JoinResponse* response) override {
    return ToGrpc(context_.database.Transact([&](db::Connection& connection) -> absl::Status {
      if (request->name().size() > kMaxNameBytes || request->threads() > kMaxThreads) {
        return Invalid("a worker has at most ", kMaxThreads, " threads and a name of ",
                       kMaxNameBytes, " bytes");
      }
      std::vector<std::string> offers(request->engines().begin(), request->engines().end());
      for (const v1::OutsideEngine& engine : request->outside_engines()) {
        offers.push_back(engine.identity());
        for (const std::string& variant : engine.variants())
          offers.push_back(OfferOf(engine.identity(), variant));
      }
      TABIYA_ASSIGN_OR_RETURN(const int64_t worker, db::AddWorker(connection, request->name(),
                                                                  offers, request->threads()));
      response->set_worker(worker);
      return absl::OkStatus();
    }));
  }

  grpc::Status Lease(grpc::ServerContext* call, const v1::LeaseRequest* request,
                     v1::LeaseResponse* response) override {
    return ToGrpc(AwaitLease(*call, *request, *response));
  }

  grpc::Status Renew(grpc::ServerContext* /*call*/, const v1::RenewRequest* request,
                     v1::RenewResponse* response) override {
    return ToGrpc(context_.database.Transact([&](db::Connection& connection) -> absl::Status {
      TABIYA_ASSIGN_OR_RETURN(const auto tokens, TokensOf(*request));
      TABIYA_ASSIGN_OR_RETURN(
          const auto revoked,
          db::RenewLeases(connection, request->worker(), tokens, context_.scheduler.lease_term()));
      response->mutable_revoked()->Assign(revoked.begin(), revoked.end());
      return absl::OkStatus();
    }));
  }

  grpc::Status Report(grpc::ServerContext* /*call*/, const v1::ReportRequest* request,
                      v1::ReportResponse* response) override {
    return ToGrpc(context_.database.Transact([&](db::Connection& connection) -> absl::Status {
      for (const v1::ReportedResult& result : request->results()) {
        TABIYA_RETURN_IF_ERROR(CheckUuid(result.lease()));
        TABIYA_RETURN_IF_ERROR(CheckUuid(result.key()));
      }
      TABIYA_ASSIGN_OR_RETURN(*response, AcceptResults(connection, *request));
      return absl::OkStatus();
    }));
  }

  grpc::Status Release(grpc::ServerContext* /*call*/, const v1::ReleaseRequest* request,
                       v1::ReleaseResponse* /*response*/) override {
    return ToGrpc(context_.database.Transact([&](db::Connection& connection) -> absl::Status {
      TABIYA_ASSIGN_OR_RETURN(const auto tokens, TokensOf(*request));
      if (request->leaving())
        TABIYA_RETURN_IF_ERROR(db::SeeWorkerOff(connection, request->worker()));
      return db::ReleaseLeases(connection, request->worker(), tokens);
    }));
  }

  grpc::Status GetNet(grpc::ServerContext* /*call*/, const v1::NetId* request,
                      v1::Net* response) override {
    return ToGrpc(Answer(context_, tabiya::GetNet, *request, *response));
  }

  grpc::Status GetBook(grpc::ServerContext* /*call*/, const v1::BookId* request,
                       grpc::ServerWriter<v1::BookChunk>* writer) override {
    if (!request->has_hash()) return ToGrpc(Invalid("a worker asks for a book by its hash"));
    return ToGrpc(SendBook(context_, *request, *writer));
  }

 private:
  absl::Status AwaitLease(grpc::ServerContext& call, const v1::LeaseRequest& request,
                          v1::LeaseResponse& response) {
    const absl::Time deadline =
        absl::Now() +
        absl::Milliseconds(std::min(request.wait_milliseconds(), kMaxWaitMilliseconds));
    TABIYA_RETURN_IF_ERROR(context_.database.With(
        [&](db::Connection& connection) { return db::SeeWorker(connection, request.worker()); }));
    while (!call.IsCancelled()) {
      if (context_.changes.closed()) return absl::UnavailableError("the coordinator is stopping");
      const uint64_t seen = context_.changes.count();
      TABIYA_ASSIGN_OR_RETURN(response, context_.scheduler.Lease(request));
      if (response.jobs_size() > 0) break;
      if (absl::Now() >= deadline) return CheckJoined(request.worker());
      context_.changes.Await(seen, std::min(deadline - absl::Now(), kLookAgain));
    }
    if (response.jobs_size() == 0 || !call.IsCancelled()) return absl::OkStatus();
    // The worker will never hear of this lease.
    return context_.database.Transact([&](db::Connection& connection) {
      return db::ReleaseLeases(connection, request.worker(), {response.lease()});
    });
  }

  absl::Status CheckJoined(int64_t worker) {
    TABIYA_ASSIGN_OR_RETURN(const bool joined,
                            context_.database.Fetch([&](db::Connection& connection) {
                              return db::HasWorker(connection, worker);
                            }));
    return joined ? absl::OkStatus() : absl::NotFoundError("this worker has not joined");
  }

  ServiceContext context_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeWorkService(ServiceContext context) {
  return std::make_unique<WorkService>(context);
}

}  // namespace tabiya
