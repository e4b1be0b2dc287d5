// The two gRPC services, behind their base class so that only their own files pay for gRPC's
// headers.
#pragma once

#include <memory>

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
  db::Changes& changes;
  Scheduler& scheduler;
};

// Answers a call with function(connection, request), in a transaction.
template <typename Request, typename Response, typename Function>
absl::Status Answer(const ServiceContext& context, Function function, const Request& request,
                    Response& response) {
  absl::StatusOr<Response> answer = context.database.Fetch(
      [&](db::Connection& connection) { return function(connection, request); });
  if (!answer.ok()) return answer.status();
  response = *std::move(answer);
  return absl::OkStatus();
}

std::unique_ptr<grpc::Service> MakeRunsService(ServiceContext context);
std::unique_ptr<grpc::Service> MakeWorkService(ServiceContext context);

}  // namespace tabiya
