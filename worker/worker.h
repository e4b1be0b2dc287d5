// A worker: leases jobs from a coordinator, runs them and reports their results.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "worker/engines.h"

namespace grpc {
class Channel;
}

namespace tabiya {

struct WorkerOptions {
  std::string name;
  int threads = 1;
  int64_t run = 0;  // The only run to work on, or 0 for any.
  OutsideEngines outside;
  // From Enlist. Without it the worker joins afresh.
  std::shared_ptr<const int64_t> id;
};

// Joins ahead of the work, so that a run can be pinned to the worker's engines. They are on offer
// until the last copy of the id is gone.
absl::StatusOr<std::shared_ptr<const int64_t>> Enlist(const std::shared_ptr<grpc::Channel>& channel,
                                                      const WorkerOptions& options);

// Works on threads of its own, and waits out a coordinator that is away. Destroying it stops the
// jobs under way, reports what is finished and hands the rest back.
class Worker {
 public:
  Worker(const std::shared_ptr<grpc::Channel>& channel, WorkerOptions options);
  ~Worker();

 private:
  class Loops;
  std::unique_ptr<Loops> loops_;
};

}  // namespace tabiya
