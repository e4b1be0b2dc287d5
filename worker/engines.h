// The engines that a worker can run jobs with.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "worker/uci/program.h"

namespace tabiya {

using OutsideEngines = std::vector<std::shared_ptr<uci::Program>>;

// Any thread may use it.
class Engines {
 public:
  explicit Engines(OutsideEngines outside = {}) : outside_(std::move(outside)) {}

  // `pinned` is an identity with its options, which replace those of `use`.
  absl::StatusOr<std::unique_ptr<Engine>> Open(const std::string& pinned, uci::Use use);

 private:
  const OutsideEngines outside_;
};

}  // namespace tabiya
