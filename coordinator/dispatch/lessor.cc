#include "coordinator/dispatch/lessor.h"

#include "coordinator/scheduler.h"
#include "db/leases.h"

namespace tabiya {
namespace {

constexpr uint32_t kMostWaitMilliseconds = 600'000;
// Nobody announces that a lease has run out.
constexpr absl::Duration kLookAgain = absl::Milliseconds(500);
constexpr absl::Duration kAuditInterval = absl::Milliseconds(250);
// While audits pile up, looking for them takes at most one part in this many of the time.
constexpr int kRestAfterAudits = 8;
constexpr auto kPatienceWithAPlanner = std::chrono::milliseconds(100);
constexpr absl::Duration kAwaitPlan = absl::Milliseconds(25);
// A run whose results are all stored could otherwise keep one round planning for minutes.
constexpr int kMostPlansInARound = 4;
constexpr size_t kMostClaimants = 512;
constexpr size_t kMostInABlock = 4096;

absl::Status Quarantined(const db::Worker& worker) {
  return absl::PermissionDeniedError(
      absl::StrCat("this worker is quarantined", worker.reason.empty() ? "" : ": ", worker.reason));
}

// The longest waiting, as many as one block can serve.
template <typename Waiters>
std::vector<Claimant*> FirstOf(Waiters& waiters) {
  std::vector<Claimant*> first;
  size_t jobs = 0;
  for (auto& waiter : waiters) {
    if (first.size() == kMostClaimants || jobs >= kMostInABlock) break;
    jobs += first.emplace_back(&waiter.claimant)->most;
  }
  return first;
}

v1::CoordinatorMessage ReplyOf(v1::LeaseResponse lease) {
  v1::CoordinatorMessage reply;
  *reply.mutable_lease() = std::move(lease);
  return reply;
}

// Of a stream that is closed.
void TurnAway(Request& request) {
  const absl::Status why = request.stream().WhyEnded();
  why.ok() ? request.Answer(ReplyOf({})) : request.Fail(why);
}

}  // namespace

absl::Duration Lessor::Round(Requests fresh) {
  if (fresh.empty() && waiting_.empty()) return absl::InfiniteDuration();
  absl::Status ready = Admit(fresh);
  Settle(fresh, ready);
  ready.Update(context_.scheduler.ExpireLeasesIfDue());
  absl::Time next = absl::Now() + kLookAgain;
  bool awaits_plan = false;
  for (auto& [alike, waiters] : waiting_) {
    for (Waiter& waiter : waiters) {
      if (waiter.request.stream().closed()) TurnAway(waiter.request);
    }
    const auto is_answered = [](const Waiter& waiter) { return waiter.request.answered(); };
    waiters.remove_if(is_answered);
    const absl::StatusOr<bool> planning = ready.ok() ? Serve(waiters) : ready;
    const absl::Time now = absl::Now();
    awaits_plan = awaits_plan || planning.value_or(false);
    for (Waiter& waiter : waiters) {
      if (!planning.ok()) {
        waiter.request.Fail(planning.status());
      } else if (waiter.deadline > now) {
        next = std::min(next, waiter.deadline);
      } else if (!*planning) {
        waiter.request.Answer(ReplyOf({}));
      }
    }
    waiters.remove_if(is_answered);
  }
  std::erase_if(waiting_, [](const auto& alike) { return alike.second.empty(); });
  if (!awaits_plan) {
    std::erase_if(plans_, [](const auto& plan) {
      return plan.second.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
  }
  return awaits_plan ? kAwaitPlan : next - absl::Now();
}

void Lessor::Stop() {
  waiting_.clear();
  plans_.clear();
}

absl::Status Lessor::Admit(Requests& fresh) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<db::Worker> workers, attendance_.Identify(fresh));
  for (size_t i = 0; i < fresh.size(); ++i) {
    db::Worker& worker = workers[i];
    if (worker.barred) {
      fresh[i].Fail(Quarantined(worker));
      continue;
    }
    const v1::LeaseRequest& asked = fresh[i].message().lease();
    const uint32_t most = std::clamp<uint32_t>(asked.max_jobs(), 1, kMostInALease);
    const absl::Time deadline =
        fresh[i].came() +
        absl::Milliseconds(std::min(asked.wait_milliseconds(), kMostWaitMilliseconds));
    Waiters& alike = waiting_[{worker.only_run, worker.offers}];
    alike.push_back({std::move(fresh[i]), {std::move(worker), most}, deadline});
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Lessor::Serve(Waiters& waiters) {
  const bool audits_first = absl::Now() >= next_audits_;
  if (audits_first) TABIYA_RETURN_IF_ERROR(ServeAudits(waiters));
  TABIYA_ASSIGN_OR_RETURN(const bool planning, ServeJobs(waiters));
  if (!audits_first) TABIYA_RETURN_IF_ERROR(ServeAudits(waiters));
  return planning;
}

absl::Status Lessor::ServeAudits(Waiters& waiters) {
  if (waiters.empty() || waiters.front().claimant.worker.only_run != 0) return absl::OkStatus();
  const absl::Time start = absl::Now();
  const std::vector<Claimant*> first = FirstOf(waiters);
  TABIYA_RETURN_IF_ERROR(DealAudits(context_.database, context_.options, first).status());
  const bool pile_up = first.back()->lease.jobs_size() > 0;
  next_audits_ = start + (pile_up ? kRestAfterAudits * (absl::Now() - start) : kAuditInterval);
  return Deliver(waiters, first.size());
}

absl::StatusOr<bool> Lessor::ServeJobs(Waiters& waiters) {
  if (waiters.empty()) return false;
  const db::Worker& any = waiters.front().claimant.worker;
  TABIYA_ASSIGN_OR_RETURN(auto contenders, context_.database.Read([&](db::Connection& c) {
    return db::RunsForWorker(c, any.offers, any.only_run);
  }));
  shares_.Begin(std::move(contenders));
  std::map<int64_t, int> plans;
  bool under_way = false;
  absl::Status failure;  // One run's is no reason to keep the others' jobs back.
  while (!waiters.empty() && !shares_.empty()) {
    const std::vector<Claimant*> first = FirstOf(waiters);
    std::map<int64_t, std::vector<Claimant*>> by_run;
    for (Claimant* claimant : first) by_run[shares_.Next()].push_back(claimant);
    std::vector<int64_t> dry;
    for (const auto& [run, claimants] : by_run) {
      const absl::StatusOr<int64_t> dealt =
          DealJobs(context_.database, context_.options, run, claimants);
      for (const Claimant* claimant : claimants) {
        if (claimant->lease.jobs().empty()) shares_.Uncount(run);
      }
      failure.Update(dealt.status());
      if (!dealt.ok()) shares_.Drop(run);
      if (dealt.ok() && *dealt == 0) dry.push_back(run);
    }
    TABIYA_RETURN_IF_ERROR(Deliver(waiters, first.size()));
    for (const int64_t run : dry) {
      const absl::StatusOr<Planning> planning =
          ++plans[run] <= kMostPlansInARound ? Plan(run) : Planning::kNothing;
      failure.Update(planning.status());
      under_way = under_way || planning.value_or(Planning::kNothing) == Planning::kUnderWay;
      if (planning.value_or(Planning::kNothing) != Planning::kPlanned) shares_.Drop(run);
    }
  }
  if (!failure.ok()) return failure;
  return under_way;
}

absl::StatusOr<Lessor::Planning> Lessor::Plan(int64_t run) {
  const bool is_new = !plans_.contains(run);
  if (is_new)
    plans_[run] = std::async(std::launch::async, &Scheduler::PlanMore, &context_.scheduler, run);
  if (plans_[run].wait_for(is_new ? kPatienceWithAPlanner : std::chrono::milliseconds(0)) !=
      std::future_status::ready)
    return Planning::kUnderWay;
  TABIYA_ASSIGN_OR_RETURN(const bool planned, plans_.extract(run).mapped().get());
  return planned ? Planning::kPlanned : Planning::kNothing;
}

absl::Status Lessor::Deliver(Waiters& waiters, size_t first) {
  std::vector<std::pair<int64_t, std::string>> unheard;
  for (auto waiter = waiters.begin(); first > 0; --first) {
    Claimant& claimant = waiter->claimant;
    if (claimant.worker.barred) waiter->request.Fail(Quarantined(claimant.worker));
    if (claimant.lease.jobs_size() > 0) {
      const bool has_gone = waiter->request.stream().closed();
      if (has_gone) unheard.emplace_back(claimant.worker.id, claimant.lease.lease());
      has_gone ? TurnAway(waiter->request)
               : waiter->request.Answer(ReplyOf(std::move(claimant.lease)));
    }
    waiter = waiter->request.answered() ? waiters.erase(waiter) : std::next(waiter);
  }
  if (unheard.empty()) return absl::OkStatus();
  return context_.database.Transact([&](db::Connection& connection) -> absl::Status {
    for (const auto& [worker, token] : unheard)
      TABIYA_RETURN_IF_ERROR(db::ReleaseLeases(connection, worker, {token}));
    return absl::OkStatus();
  });
}

}  // namespace tabiya
