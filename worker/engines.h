// The engines that a worker can run jobs with.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "worker/uci/program.h"

namespace tabiya {

using OutsideEngines = std::vector<std::shared_ptr<uci::Program>>;

// Any thread may use it.
class Engines {
 public:
  // Gets a net file by its hash.
  using FetchNet = std::function<absl::StatusOr<std::string>(const std::string&)>;

  Engines(OutsideEngines outside, FetchNet fetch)
      : outside_(std::move(outside)), fetch_(std::move(fetch)) {}

  // `pinned` is an identity with its options, which replace those of `use`.
  absl::StatusOr<std::unique_ptr<Engine>> Open(const std::string& pinned, uci::Use use);

 private:
  absl::StatusOr<NetChoice> NetOf(const std::string& id);

  const OutsideEngines outside_;
  const FetchNet fetch_;
  absl::Mutex mutex_;
  // By hash, the last to be fetched at the end.
  std::vector<std::pair<std::string, std::shared_ptr<const Net>>> nets_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tabiya
