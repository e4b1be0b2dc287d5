// A cache of the last few nets or books that a worker has fetched from the coordinator by their
// hashes.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "base/content_hash.h"
#include "base/status.h"

namespace tabiya {

// Gets a file by its hash.
using FetchFile = std::function<absl::StatusOr<std::string>(const std::string&)>;

// Any thread may use it.
template <typename Value>
class FetchCache {
 public:
  using Kept = std::shared_ptr<const Value>;
  using Parse = absl::StatusOr<Kept> (*)(const std::string&);

  FetchCache(FetchFile fetch, Parse parse, size_t most)
      : fetch_(std::move(fetch)), parse_(parse), most_(most) {}

  absl::StatusOr<Kept> Get(const std::string& hash) {
    const absl::MutexLock lock(&mutex_);
    for (const auto& [known, value] : kept_) {
      if (known == hash) return value;
    }
    TABIYA_ASSIGN_OR_RETURN(const std::string file, fetch_(hash));
    if (ContentHash(file) != hash) return Invalid("the file ", hash, " came with other contents");
    TABIYA_ASSIGN_OR_RETURN(Kept value, parse_(file));
    if (kept_.size() == most_) kept_.erase(kept_.begin());
    return kept_.emplace_back(hash, std::move(value)).second;
  }

 private:
  const FetchFile fetch_;
  const Parse parse_;
  const size_t most_;
  absl::Mutex mutex_;
  // The last to be fetched is at the end.
  std::vector<std::pair<std::string, Kept>> kept_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tabiya
