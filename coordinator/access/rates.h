// Token buckets: each caller gets so many calls a second, and may save up two seconds' worth.
#pragma once

#include <string>
#include <unordered_map>

#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"

namespace tabiya {

// Any thread may use it.
class Rates {
 public:
  // Counts a call and returns zero, or returns how long the caller must wait.
  absl::Duration Spend(const std::string& caller, double per_second, absl::Time now);

 private:
  absl::Mutex mutex_;
  // When each bucket will be full again. One that is full need not be listed.
  std::unordered_map<std::string, absl::Time> full_at_ ABSL_GUARDED_BY(mutex_);
  absl::Time swept_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tabiya
