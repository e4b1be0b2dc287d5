// The gRPC services, behind their base class so that only their own files pay for gRPC's headers.
#pragma once

#include <memory>

#include "coordinator/access/gate.h"
#include "coordinator/operation/metrics.h"
#include "coordinator/options.h"
#include "db/changes.h"
#include "db/database.h"

namespace grpc {
class Service;
}

namespace tabiya {

class Scheduler;

// What the services share. It outlives them.
struct ServiceContext {
  db::Database& database;
  const CoordinatorOptions& options;
  db::Changes& changes;
  Scheduler& scheduler;
  Gate& gate;
  Metrics& metrics;
};

std::unique_ptr<grpc::Service> MakeBoardsService(const ServiceContext& context);
std::unique_ptr<grpc::Service> MakeTablesService(const ServiceContext& context);
std::unique_ptr<grpc::Service> MakeClusterService(const ServiceContext& context);
std::unique_ptr<grpc::Service> MakeRunsService(const ServiceContext& context);
std::unique_ptr<grpc::Service> MakeWorkService(const ServiceContext& context);

}  // namespace tabiya
