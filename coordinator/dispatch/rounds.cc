#include "coordinator/dispatch/rounds.h"

#include "coordinator/dispatch/results.h"
#include "coordinator/verification/joining.h"
#include "db/leases.h"
#include "proto/enums.h"

namespace tabiya {
namespace {

constexpr int kPatiencesInATerm = 3;
constexpr int kMostResultsInACommit = 4096;

absl::Status TakeBack(db::Connection& connection, const v1::ReleaseRequest& request) {
  if (request.leaving()) {
    TABIYA_RETURN_IF_ERROR(db::SeeWorkerOff(connection, request.worker()));
    return db::ReleaseWorkers(connection, {request.worker()});
  }
  const std::vector<std::string> tokens(request.leases().begin(), request.leases().end());
  if (request.keys().empty()) return db::ReleaseLeases(connection, request.worker(), tokens);
  return db::ReleaseJobs(connection, request.worker(), tokens,
                         {request.keys().begin(), request.keys().end()});
}

absl::Status RenewAll(const ServiceContext& context, Requests& requests) {
  std::vector<db::Renewal> renewals;
  for (const Request& request : requests) {
    const v1::RenewRequest& asked = request.message().renew();
    for (int i = 0; i < asked.leases_size(); ++i)
      renewals.push_back(
          {asked.leases(i), asked.worker(), i < asked.progress_size() ? asked.progress(i) : 0});
  }
  std::set<std::pair<int64_t, std::string>> kept;
  if (!renewals.empty()) {
    const std::chrono::milliseconds term = context.options.lease_term;
    TABIYA_ASSIGN_OR_RETURN(const auto held, context.database.Read([&](db::Connection& c) {
      return db::RenewLeases(c, renewals, term);
    }));
    TABIYA_ASSIGN_OR_RETURN(const auto preempted, context.database.Read([&](db::Connection& c) {
      return db::PreemptLease(c, held, term / kPatiencesInATerm);
    }));
    for (const db::Renewal& lease : held) {
      if (std::ranges::count(preempted, lease.token) == 0) kept.emplace(lease.worker, lease.token);
    }
  }
  for (Request& request : requests) {
    if (!request.message().has_renew()) continue;
    v1::CoordinatorMessage reply;
    v1::RenewResponse& response = *reply.mutable_renew();
    for (const std::string& token : request.message().renew().leases()) {
      if (!kept.contains({request.worker(), token})) response.add_revoked(token);
    }
    request.Answer(std::move(reply));
  }
  return absl::OkStatus();
}

absl::Status Commit(const ServiceContext& context, std::span<Request> requests) {
  std::vector<WorkersReport> reports;
  for (const Request& request : requests)
    reports.push_back({request.stream().caller().owner, &request.message().report()});
  TABIYA_ASSIGN_OR_RETURN(auto responses, context.database.Transact([&](db::Connection& c) {
    return AcceptResults(c, reports, context.options.audit_share);
  }));
  std::array<int64_t, v1::ReportResponse::Verdict_ARRAYSIZE> verdicts{};
  for (const v1::ReportResponse& response : responses) {
    for (const int verdict : response.verdicts()) ++verdicts.at(verdict);
  }
  for (int verdict = 1; verdict < std::ssize(verdicts); ++verdict)
    context.metrics.CountResults(WordFor(static_cast<v1::ReportResponse::Verdict>(verdict)),
                                 verdicts.at(verdict));
  for (size_t i = 0; i < requests.size(); ++i) {
    v1::CoordinatorMessage reply;
    *reply.mutable_report() = std::move(responses[i]);
    requests[i].Answer(std::move(reply));
  }
  return absl::OkStatus();
}

// A report that cannot be stored must not take the others with it.
absl::Status CommitOrSplit(const ServiceContext& context, std::span<Request> requests) {
  absl::Status status = Commit(context, requests);
  if (status.ok() || absl::IsUnavailable(status) || !context.database.CheckRoom().ok())
    return status;
  if (requests.size() == 1) {
    requests[0].Fail(status);
    return absl::OkStatus();
  }
  TABIYA_RETURN_IF_ERROR(CommitOrSplit(context, requests.first(requests.size() / 2)));
  return CommitOrSplit(context, requests.subspan(requests.size() / 2));
}

}  // namespace

absl::Status JoinRound(const ServiceContext& context, Attendance& attendance, Requests& requests) {
  TABIYA_RETURN_IF_ERROR(attendance.CheckTokens(requests));
  std::vector<db::Worker> workers;
  for (Request& request : requests) {
    absl::StatusOr<db::Worker> worker =
        CheckJoining(context.database, request.stream().caller(), request.message().join());
    if (absl::IsUnavailable(worker.status())) return worker.status();
    worker.ok() ? workers.push_back(*std::move(worker)) : request.Fail(worker.status());
  }
  Settle(requests);
  if (requests.empty()) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(auto responses, context.database.Transact([&](db::Connection& c) {
    return JoinWorkers(c, workers);
  }));
  for (size_t i = 0; i < requests.size(); ++i) {
    attendance.Note(requests[i].stream(), responses[i].worker(), /*only_run=*/0,
                    /*has_changed=*/false);
    v1::CoordinatorMessage reply;
    *reply.mutable_join() = std::move(responses[i]);
    requests[i].Answer(std::move(reply));
  }
  return absl::OkStatus();
}

absl::Status RenewRound(const ServiceContext& context, Attendance& attendance, Requests& requests) {
  TABIYA_RETURN_IF_ERROR(attendance.Identify(requests).status());
  TABIYA_RETURN_IF_ERROR(RenewAll(context, requests));
  Settle(requests);
  for (Request& request : requests) {
    TABIYA_RETURN_IF_ERROR(context.database.Transact(
        [&](db::Connection& c) { return TakeBack(c, request.message().release()); }));
    v1::CoordinatorMessage reply;
    reply.mutable_release();
    request.Answer(std::move(reply));
  }
  return absl::OkStatus();
}

absl::Status ReportRound(const ServiceContext& context, Attendance& attendance,
                         Requests& requests) {
  TABIYA_RETURN_IF_ERROR(attendance.CheckTokens(requests));
  for (std::span<Request> rest = requests; !rest.empty();) {
    size_t count = 0;
    for (int results = 0; count < rest.size() && results < kMostResultsInACommit; ++count)
      results += rest[count].message().report().results_size();
    TABIYA_RETURN_IF_ERROR(CommitOrSplit(context, rest.first(count)));
    rest = rest.subspan(count);
  }
  return absl::OkStatus();
}

}  // namespace tabiya
