// What features add to a coordinator.
#pragma once

#include <string>
#include <vector>

#include "coordinator/planning/run_kind.h"

namespace tabiya {

class RpcTable;
struct ServiceContext;

// Any member may be left out.
struct Extension {
  std::vector<const RunKind*> kinds;
  void (*add_rpcs)(RpcTable& rpcs, const ServiceContext& context) = nullptr;
  // Its tables that lose many rows, and so are vacuumed with the queue and after a deletion.
  std::vector<std::string> tables;

  // For a feature that keeps things made from runs of any kind. The first is as
  // RunKind::PlanDeletion. The second is told of the runs that a quarantine has taken results from.
  absl::Status (*plan_deletion)(db::Connection& connection, const v1::DeleteRequest& request,
                                v1::Deletion& deletion) = nullptr;
  absl::Status (*taint)(db::Connection& connection, const std::vector<int64_t>& runs,
                        v1::Withdrawal& withdrawal) = nullptr;
};

struct Extensions {
  // Both are INVALID_ARGUMENT if there is no such kind.
  absl::StatusOr<const RunKind*> KindOf(const v1::RunSpec& spec) const;
  absl::StatusOr<const RunKind*> KindOf(const db::Run& run) const;
  // Of them all, each after a comma.
  std::string Tables() const;

  std::vector<Extension> all;
};

}  // namespace tabiya
