#include "worker/backlog.h"

#include <algorithm>

#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr absl::Duration kReserve = absl::Milliseconds(500);
constexpr int kMostReserved = 1024;
// While the coordinator is away or slow, results pile up only this far.
constexpr size_t kMostUnreported = 4096;

}  // namespace

int Backlog::Demand() const {
  if (results_.size() >= kMostUnreported) return 0;
  const int at_once = std::max(threads_ / threads_each_, 1);
  // The reserve grows with the evidence for it: one quick job says little about the next.
  const int64_t affordable =
      typical_job_ ? at_once * kReserve / std::max(*typical_job_, absl::Microseconds(1)) : 0;
  const int reserve =
      static_cast<int>(std::min<int64_t>({affordable, 2 * int64_t{finished_}, kMostReserved}));
  return unfinished_ < at_once + (reserve + 1) / 2 ? at_once + reserve - unfinished_ : 0;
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
  typical_job_.reset();
  finished_ = 0;
}

Backlog::StopFlag Backlog::AddLease(const std::string& token, int jobs, int threads_each) {
  const absl::MutexLock lock(&mutex_);
  unfinished_ += jobs;
  threads_each_ = threads_each;
  return (leases_[token] = {jobs, std::make_shared<std::atomic<bool>>(closed_)}).stop;
}

void Backlog::FinishJob(const std::string& token, std::optional<v1::ReportedResult> result,
                        absl::Duration took) {
  const absl::MutexLock lock(&mutex_);
  --unfinished_;
  if (!result) {
    if (!closed_) Forget(token);
    return;
  }
  results_.push_back(*std::move(result));
  typical_job_ = (typical_job_.value_or(took) * 7 + took) / 8;
  finished_ = std::min(finished_ + 1, kMostReserved);
}

void Backlog::AwaitResults(absl::Duration timeout) {
  const absl::MutexLock lock(&mutex_);
  const auto ready = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return closed_ || (!results_.empty() && (unfinished_ == 0 || results_.size() >= kMostReserved));
  };
  mutex_.AwaitWithTimeout(absl::Condition(&ready), timeout);
}

std::vector<v1::ReportedResult> Backlog::PeekResults() const {
  const absl::MutexLock lock(&mutex_);
  std::vector<v1::ReportedResult> batch;
  size_t bytes = 0;
  for (const v1::ReportedResult& result : results_) {
    if (bytes > kMaxMessageBytes / 2) break;
    bytes += batch.emplace_back(result).ByteSizeLong();
  }
  return batch;
}

void Backlog::Acknowledge(size_t count) {
  const absl::MutexLock lock(&mutex_);
  for (size_t i = 0; i < count; ++i) Forget(results_[i].lease());
  results_.erase(results_.begin(), results_.begin() + static_cast<ptrdiff_t>(count));
}

void Backlog::Forget(const std::string& token) {
  if (--leases_.at(token).jobs == 0) leases_.erase(token);
}

std::vector<std::string> Backlog::Tokens() const {
  const absl::MutexLock lock(&mutex_);
  std::vector<std::string> tokens;
  tokens.reserve(leases_.size());
  for (const auto& [token, lease] : leases_) tokens.push_back(token);
  return tokens;
}

void Backlog::Revoke(const std::string& token) {
  const absl::MutexLock lock(&mutex_);
  if (const auto lease = leases_.find(token); lease != leases_.end()) *lease->second.stop = true;
}

void Backlog::Close() {
  const absl::MutexLock lock(&mutex_);
  closed_ = true;
  for (const auto& [token, lease] : leases_) *lease.stop = true;
}

bool Backlog::AwaitClosed(absl::Duration timeout) const {
  const absl::MutexLock lock(&mutex_);
  return mutex_.AwaitWithTimeout(absl::Condition(&closed_), timeout);
}

}  // namespace tabiya
