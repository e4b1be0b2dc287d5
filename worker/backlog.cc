#include "worker/backlog.h"

#include <algorithm>

#include "worker/runner.h"

namespace tabiya {
namespace {

// Each is less under a short lease.
constexpr absl::Duration kReserve = absl::Milliseconds(500);
constexpr absl::Duration kLongestWait = absl::Seconds(5);
// Renewing is also how the worker hears that its jobs are no longer wanted.
constexpr absl::Duration kLongestRenewalInterval = absl::Seconds(10);
constexpr int kMaxReserved = 1024;

}  // namespace

int Backlog::Demand() const {
  const int at_once = std::max(threads_ / threads_each_, 1);
  // The reserve grows with the evidence for it: one quick job says little about the next.
  const int64_t affordable = pace_.typical_job
                                 ? at_once * std::min(kReserve, term_ / 8) /
                                       std::max(*pace_.typical_job, absl::Microseconds(1))
                                 : 0;
  const int reserve =
      static_cast<int>(std::min<int64_t>({affordable, 2 * int64_t{pace_.finished}, kMaxReserved}));
  return held_ < at_once + (reserve + 1) / 2 ? at_once + reserve - held_ : 0;
}

int Backlog::AwaitDemand() {
  const absl::MutexLock lock(&mutex_);
  const auto ready = [this]()
                         ABSL_SHARED_LOCKS_REQUIRED(mutex_) { return closed_ || Demand() > 0; };
  mutex_.Await(absl::Condition(&ready));
  return closed_ ? 0 : Demand();
}

void Backlog::ForgetPace() {
  const absl::MutexLock lock(&mutex_);
  pace_ = {};
}

std::vector<std::shared_ptr<HeldJob>> Backlog::Add(v1::LeaseResponse lease) {
  const absl::MutexLock lock(&mutex_);
  if (closed_) return {};
  term_ = absl::Milliseconds(lease.lease_milliseconds());
  threads_each_ = lease.alone() ? threads_ : ThreadsFor(lease.jobs(0).job());
  std::vector<std::shared_ptr<HeldJob>> jobs;
  for (v1::LeasedJob& job : *lease.mutable_jobs())
    jobs.emplace_back(new HeldJob{lease.lease(), std::move(job), threads_each_});
  leases_[lease.lease()] = {absl::Now(), {jobs.begin(), jobs.end()}};
  Recount();
  return jobs;
}

bool Backlog::Start(HeldJob& job) {
  const absl::MutexLock lock(&mutex_);
  if (!job.stop_token.stop) job.started = absl::Now();
  return job.started.has_value();
}

bool Backlog::Finish(const HeldJob& job) {
  const absl::MutexLock lock(&mutex_);
  Lease& lease = leases_.at(job.lease);
  lease.progress += job.stop_token.progress + 1;
  lease.jobs.erase(std::ranges::find(lease.jobs, &job, &std::shared_ptr<HeldJob>::get));
  if (job.started && !job.stop_token.stop) {
    const absl::Duration took = absl::Now() - *job.started;
    pace_.typical_job = (pace_.typical_job.value_or(took) * 7 + took) / 8;
    pace_.finished = std::min(pace_.finished + 1, kMaxReserved);
  }
  Recount();
  return held_ == 0;
}

void Backlog::Recount() {
  std::erase_if(leases_, [](const auto& entry) { return entry.second.jobs.empty(); });
  if (std::exchange(held_, 0) > 0) last_held_ = absl::Now();
  for (const auto& [token, lease] : leases_) held_ += static_cast<int>(lease.jobs.size());
}

absl::Duration Backlog::RenewalInterval() const {
  const absl::MutexLock lock(&mutex_);
  return std::min(term_ / 6, kLongestRenewalInterval);
}

v1::RenewRequest Backlog::Progress() const {
  const absl::MutexLock lock(&mutex_);
  v1::RenewRequest request;
  for (const auto& [token, lease] : leases_) {
    int64_t progress = lease.progress;
    for (const auto& job : lease.jobs) progress += job->stop_token.progress;
    request.add_leases(token);
    request.add_progress(progress);
  }
  return request;
}

void Backlog::Stop(Lease& lease, bool started_too) {
  for (const auto& job : lease.jobs) {
    if (started_too || !job->started) job->stop_token.stop = true;
  }
  std::erase_if(lease.jobs, [](const auto& job) { return !job->started; });
}

void Backlog::GiveUpStale(v1::ReleaseRequest& request) {
  const absl::MutexLock lock(&mutex_);
  for (auto& [token, lease] : leases_) {
    if (absl::Now() - lease.came < std::min(kLongestWait, term_ / 3)) continue;
    const int before = request.keys_size();
    for (const auto& job : lease.jobs) {
      if (!job->started) request.add_keys(job->leased.key());
    }
    if (request.keys_size() == before) continue;
    request.add_leases(token);
    Stop(lease, /*started_too=*/false);
    pace_ = {};
  }
  Recount();
}

void Backlog::Revoke(const std::string& token) {
  const absl::MutexLock lock(&mutex_);
  if (const auto lease = leases_.find(token); lease != leases_.end())
    Stop(lease->second, /*started_too=*/true);
  Recount();
}

absl::Duration Backlog::IdleTime() const {
  const absl::MutexLock lock(&mutex_);
  return held_ > 0 ? absl::ZeroDuration() : absl::Now() - last_held_;
}

void Backlog::Close() {
  const absl::MutexLock lock(&mutex_);
  closed_ = true;
  for (auto& [token, lease] : leases_) Stop(lease, /*started_too=*/true);
  Recount();
}

bool Backlog::AwaitClosed(absl::Duration timeout) const {
  const absl::MutexLock lock(&mutex_);
  return mutex_.AwaitWithTimeout(absl::Condition(&closed_), timeout);
}

}  // namespace tabiya
