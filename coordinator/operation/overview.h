// What the cluster and each of its workers is doing.
#pragma once

#include "db/workers.h"
#include "tabiya/v1/cluster.pb.h"

namespace tabiya {

// Just the counts.
absl::StatusOr<v1::ClusterStatus> OverviewOf(db::Connection& connection);

// Both belong in a transaction.
absl::StatusOr<v1::WorkerList> ListWorkers(db::Connection& connection,
                                           const v1::ListWorkersRequest& request);
absl::StatusOr<v1::WorkerList> DescribeWorkers(db::Connection& connection, db::WorkerQuery query);

}  // namespace tabiya
