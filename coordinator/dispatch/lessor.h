// Holds the workers that ask for work, and gives it to them in blocks: audits first, and then the
// runs' jobs by their shares. However many wait, those that are alike are looked after together.
#pragma once

#include <future>
#include <list>

#include "coordinator/dispatch/attendance.h"
#include "coordinator/dispatch/blocks.h"
#include "coordinator/dispatch/shares.h"

namespace tabiya {

// For one thread.
class Lessor {
 public:
  Lessor(const ServiceContext& context, Attendance& attendance)
      : context_(context), attendance_(attendance) {}

  // As Lane::Round.
  absl::Duration Round(Requests fresh);
  // Answers all who wait.
  void Stop();

 private:
  struct Waiter {
    Request request;
    Claimant claimant;
    absl::Time deadline;
  };
  using Waiters = std::list<Waiter>;
  enum class Planning : uint8_t { kPlanned, kNothing, kUnderWay };

  absl::Status Admit(Requests& fresh);
  // Says whether a run that could serve them is still being planned.
  absl::StatusOr<bool> Serve(Waiters& waiters);
  absl::StatusOr<bool> ServeJobs(Waiters& waiters);
  absl::Status ServeAudits(Waiters& waiters);
  absl::StatusOr<Planning> Plan(int64_t run);
  // Answers those at the front that have been dealt a lease, or found barred.
  absl::Status Deliver(Waiters& waiters, size_t first);

  const ServiceContext& context_;
  Attendance& attendance_;
  // By the only run that they serve, and their offers.
  std::map<std::pair<int64_t, std::vector<std::string>>, Waiters> waiting_;
  Shares shares_;
  absl::Time next_audits_;
  // Each has a thread, so that a slow planner keeps no other run waiting.
  std::map<int64_t, std::future<absl::StatusOr<bool>>> plans_;
};

}  // namespace tabiya
