#include "coordinator/scheduler.h"

#include "base/status.h"
#include "coordinator/planning/run_kind.h"
#include "db/leases.h"
#include "db/queue.h"

namespace tabiya {
namespace {

constexpr auto kExpiryInterval = std::chrono::milliseconds(200);
constexpr int64_t kJobsBetweenVacuums = 4096;
// A vacuum reads all of the queue's indexes, so a long queue gets it less often.
constexpr int kRestAfterVacuum = 20;

// Whether it is this thread's turn to do something that is done once in `interval`.
bool TakeTurn(std::atomic<std::chrono::steady_clock::time_point>& next,
              std::chrono::milliseconds interval) {
  const auto now = std::chrono::steady_clock::now();
  auto due = next.load();
  return now >= due && next.compare_exchange_strong(due, now + interval);
}

}  // namespace

absl::StatusOr<bool> Scheduler::PlanMore(int64_t run) {
  const auto row = database_.Read([&](db::Connection& c) { return db::GetRun(c, run); });
  if (absl::IsNotFound(row.status())) return false;
  TABIYA_RETURN_IF_ERROR(row.status());
  return MayPlan(*row) ? PlanRound(*row) : false;
}

absl::StatusOr<bool> Scheduler::Advance(const db::Run& run) {
  if (!MayPlan(run)) return false;
  TABIYA_ASSIGN_OR_RETURN(const bool waiting, database_.Read([&](db::Connection& connection) {
    return db::HasWaitingJobs(connection, run.id);
  }));
  return waiting ? false : PlanRound(run);
}

absl::StatusOr<bool> Scheduler::PlanAhead() {
  if (options_.plan_ahead == 0) return false;
  TABIYA_ASSIGN_OR_RETURN(const auto runs, database_.Read([&](db::Connection& connection) {
    return db::RunsShortOfJobs(connection, options_.plan_ahead);
  }));
  bool planned = false;
  for (const db::Run& run : runs) {
    TABIYA_ASSIGN_OR_RETURN(const bool advanced, PlanRound(run));
    planned = planned || advanced;
  }
  return planned;
}

absl::StatusOr<bool> Scheduler::PlanRound(const db::Run& seen) {
  TABIYA_ASSIGN_OR_RETURN(
      const int64_t dealt_with,
      database_.Transact([&](db::Connection& connection) -> absl::StatusOr<int64_t> {
        TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::LockRun(connection, seen.id));
        // Someone else has got there first.
        if (run.planned != seen.planned || !MayPlan(run)) return 1;
        TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions_.KindOf(run));
        return kind->Advance(connection, run);
      }));
  unvacuumed_ += dealt_with;
  // One that listens leaves it to its maintenance.
  if (options_.listen.empty()) TABIYA_RETURN_IF_ERROR(VacuumIfDue());
  return dealt_with > 0;
}

absl::Status Scheduler::ExpireLeasesIfDue() {
  if (!TakeTurn(next_expiry_, kExpiryInterval)) return absl::OkStatus();
  // A lease may have run out only because there was no coordinator to renew it.
  const bool blame = Clock::now() > started_ + 2 * options_.lease_term;
  TABIYA_ASSIGN_OR_RETURN(const int64_t jobs, database_.Transact([&](db::Connection& connection) {
    return db::ExpireLeases(connection, options_.lease_term, blame);
  }));
  metrics_.CountExpiries(jobs);
  return absl::OkStatus();
}

absl::Status Scheduler::VacuumIfDue() {
  if (unvacuumed_ < kJobsBetweenVacuums || !TakeTurn(next_vacuum_, std::chrono::hours(1)))
    return absl::OkStatus();
  unvacuumed_ = 0;
  const Clock::time_point start = Clock::now();
  absl::Status status = Vacuum();
  next_vacuum_ = Clock::now() + kRestAfterVacuum * (Clock::now() - start);
  return status;
}

absl::Status Scheduler::Vacuum() {
  return database_.With(
      [&](db::Connection& c) { return db::VacuumQueue(c, extensions_.Tables()); });
}

bool Scheduler::MayPlan(const db::Run& run) const {
  const absl::StatusOr<const RunKind*> kind = extensions_.KindOf(run);
  return run.state == "running" && kind.ok() && (*kind)->MayPlan(run);
}

}  // namespace tabiya
