// Claims a block of jobs for many workers at once, and deals it out among them as leases.
#pragma once

#include <span>

#include "coordinator/options.h"
#include "db/database.h"
#include "db/workers.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

inline constexpr uint32_t kMostInALease = 1024;

struct Claimant {
  db::Worker worker;
  uint32_t most = 1;
  v1::LeaseResponse lease;  // It has no jobs until some are dealt.
};

// Both take claimants that make the same offers, and serve them in order. One that has been
// quarantined meanwhile is marked `barred`. They return how many jobs they dealt with.

// Large jobs make a smaller lease, and one with kLossesToBeAlone is a lease of its own. A job that
// a worker has failed is left to the others, while there are any.
absl::StatusOr<int64_t> DealJobs(db::Database& database, const CoordinatorOptions& options,
                                 int64_t run, std::span<Claimant* const> claimants);
absl::StatusOr<int64_t> DealAudits(db::Database& database, const CoordinatorOptions& options,
                                   std::span<Claimant* const> claimants);

}  // namespace tabiya
