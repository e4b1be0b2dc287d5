#include "coordinator/scheduler.h"

#include <algorithm>

#include "coordinator/campaigns/campaign.h"
#include "db/leases.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr auto kExpiryInterval = std::chrono::milliseconds(200);
constexpr int64_t kJobsBetweenTidying = 4096;
// A run whose results are all stored could otherwise keep one call planning for minutes.
constexpr int kMostRoundsPerCall = 4;

bool MayPlan(const db::Run& run) {
  const absl::StatusOr<const Campaign*> campaign = Campaign::For(SpecOf(run));
  return run.state == "running" && campaign.ok() && (*campaign)->MayPlan(run);
}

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
      if (response.jobs_size() == 0 && MayPlan(run)) {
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
      leased.mutable_job()->ParseFromString(job.job);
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
  if (!MayPlan(run)) return false;
  TABIYA_ASSIGN_OR_RETURN(const bool waiting, database_.Fetch([&](db::Connection& connection) {
    return db::HasWaitingJobs(connection, run.id);
  }));
  return waiting ? false : PlanRound(run);
}

absl::StatusOr<bool> Scheduler::PlanRound(const db::Run& seen) {
  TABIYA_ASSIGN_OR_RETURN(
      const int64_t dealt_with,
      database_.Fetch([&](db::Connection& connection) -> absl::StatusOr<int64_t> {
        TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::LockRun(connection, seen.id));
        // Someone else has got there first.
        if (run.planned != seen.planned || !MayPlan(run)) return 1;
        TABIYA_ASSIGN_OR_RETURN(const Campaign* campaign, Campaign::For(SpecOf(run)));
        return campaign->Advance(connection, run);
      }));
  const int64_t before = planned_.fetch_add(dealt_with);
  if ((before + dealt_with) / kJobsBetweenTidying != before / kJobsBetweenTidying)
    TABIYA_RETURN_IF_ERROR(database_.With(db::TidyQueue));
  return dealt_with > 0;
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
