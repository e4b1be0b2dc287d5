// The two gRPC services, behind their base class so that only their own files pay for gRPC's
// headers.
#pragma once

#include <memory>

#include "coordinator/books/shelf.h"
#include "db/changes.h"
#include "db/database.h"
#include "engine/status.h"
#include "proto/books.h"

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

template <typename Writer>
absl::Status SendBook(const ServiceContext& context, const v1::BookId& id, Writer& writer) {
  std::string file;
  TABIYA_RETURN_IF_ERROR(Answer(context, GetBook, id, file));
  WriteChunks("", file, [&](const v1::BookChunk& chunk) { return writer.Write(chunk); });
  return absl::OkStatus();
}

std::unique_ptr<grpc::Service> MakeRunsService(ServiceContext context);
std::unique_ptr<grpc::Service> MakeWorkService(ServiceContext context);

}  // namespace tabiya
