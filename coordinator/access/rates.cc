#include "coordinator/access/rates.h"

namespace tabiya {

absl::Duration Rates::Spend(const std::string& caller, double per_second, absl::Time now) {
  constexpr absl::Duration kSaved = absl::Seconds(2);
  const absl::MutexLock lock(&mutex_);
  if (now > swept_ + absl::Minutes(1)) {
    std::erase_if(full_at_, [&](const auto& bucket) { return bucket.second < now; });
    swept_ = now;
  }
  absl::Time& full_at = full_at_[caller];
  const absl::Time after = std::max(full_at, now) + absl::Seconds(1 / per_second);
  if (after > now + kSaved) return after - now - kSaved;
  full_at = after;
  return absl::ZeroDuration();
}

}  // namespace tabiya
