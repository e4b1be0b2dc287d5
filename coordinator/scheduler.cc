#include "coordinator/scheduler.h"

#include <algorithm>

#include "coordinator/campaigns/campaign.h"
#include "db/leases.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr auto kExpiryInterval = std::chrono::milliseconds(200);
constexpr int64_t kRecordsBetweenTidying = 4096;
// A run whose results are all stored could otherwise keep one call planning for minutes.
constexpr int kMostRoundsPerCall = 4;

}  // namespace

absl::StatusOr<v1::LeaseResponse> Scheduler::Lease(const v1::LeaseRequest& request) {
  TABIYA_RETURN_IF_ERROR(ExpireLeasesIfDue());
  bool planned = true;
  for (int round = 0; round < kMostRoundsPerCall && std::exchange(planned, false); ++round) {
    TABIYA_ASSIGN_OR_RETURN(const std::vector<db::Run> runs,
                            database_.Fetch([&](db::Connection& c) {
                              return db::RunsForWorker(c, request.worker(), request.run());
                            }));
    for (const db::Run& run : runs) {
      TABIYA_ASSIGN_OR_RETURN(v1::LeaseResponse response, Claim(run, request));
      if (response.jobs_size() == 0 && run.planned < run.ordinals) {
        TABIYA_ASSIGN_OR_RETURN(const bool advanced, PlanRound(run));
        planned = planned || advanced;
        TABIYA_ASSIGN_OR_RETURN(response, Claim(run, request));
      }
      if (response.jobs_size() > 0) return response;
    }
  }
  return v1::LeaseResponse();
}

absl::StatusOr<v1::LeaseResponse> Scheduler::Claim(const db::Run& run,
                                                   const v1::LeaseRequest& request) {
  const uint32_t count = std::clamp<uint32_t>(request.max_jobs(), 1, kMaxBatch);
  v1::LeaseResponse response;
  while (response.jobs_size() == 0) {
    TABIYA_ASSIGN_OR_RETURN(const db::Lease lease, database_.Fetch([&](db::Connection& connection) {
      return db::ClaimJobs(connection, run.id, request.worker(), count, lease_term_);
    }));
    if (lease.jobs.empty()) return v1::LeaseResponse();
    response.set_lease(lease.token);
    std::vector<std::string> stored;
    for (const db::ClaimedJob& job : lease.jobs) {
      if (job.stored) {
        stored.push_back(job.key);
        continue;
      }
      v1::LeasedJob& leased = *response.add_jobs();
      leased.set_key(job.key);
      leased.mutable_job()->ParseFromString(run.job_template + job.input);
    }
    if (stored.empty()) break;
    TABIYA_RETURN_IF_ERROR(database_.Transact([&](db::Connection& connection) {
      const absl::Status status = db::CompleteJobs(connection, stored);
      return status.ok() ? db::CloseLeases(connection, {lease.token}) : status;
    }));
  }
  response.set_lease_milliseconds(lease_term_.count());
  return response;
}

absl::StatusOr<bool> Scheduler::Advance(const db::Run& run) {
  if (run.state != "running" || run.planned == run.ordinals) return false;
  TABIYA_ASSIGN_OR_RETURN(const bool waiting, database_.Fetch([&](db::Connection& connection) {
    return db::HasWaitingJobs(connection, run.id);
  }));
  return waiting ? false : PlanRound(run);
}

absl::StatusOr<bool> Scheduler::PlanRound(const db::Run& seen) {
  bool advanced = true;
  int64_t end = seen.planned;
  TABIYA_RETURN_IF_ERROR(database_.Transact([&](db::Connection& connection) -> absl::Status {
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::LockRun(connection, seen.id));
    if (run.planned != seen.planned || run.planned == run.ordinals || run.state != "running")
      return absl::OkStatus();
    TABIYA_ASSIGN_OR_RETURN(const Campaign* campaign, Campaign::For(SpecOf(run)));
    TABIYA_ASSIGN_OR_RETURN(const Round round, campaign->NextRound(connection, run));
    if (round.run_ends) return db::EndPlanning(connection, run.id);
    advanced = round.size > 0;
    if (!advanced) return absl::OkStatus();
    end = std::min(run.planned + round.size, run.ordinals);
    TABIYA_ASSIGN_OR_RETURN(const auto jobs, campaign->Plan(connection, run, run.planned, end));
    return db::Enqueue(connection, run.id, jobs, end);
  }));
  if (end / kRecordsBetweenTidying != seen.planned / kRecordsBetweenTidying)
    TABIYA_RETURN_IF_ERROR(database_.With(db::TidyQueue));
  return advanced;
}

// Expiry matters only when someone wants work, so it needs no thread of its own.
absl::Status Scheduler::ExpireLeasesIfDue() {
  const auto now = std::chrono::steady_clock::now();
  auto due = next_expiry_.load();
  if (now < due || !next_expiry_.compare_exchange_strong(due, now + kExpiryInterval)) {
    return absl::OkStatus();
  }
  return database_.Transact(db::ExpireLeases);
}

}  // namespace tabiya
