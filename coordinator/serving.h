// What every call goes through: the gate, and the metrics.
#pragma once

#include <grpcpp/server_context.h>

#include "coordinator/services.h"
#include "engine/status.h"
#include "proto/link.h"
#include "proto/status.h"

namespace tabiya {

// One call of a service.
class Serving {
 public:
  Serving(const ServiceContext& context, grpc::ServerContext* call, const char* method,
          Demand demand)
      : context_(context), call_(*call), method_(method), demand_(demand) {}

  // Runs `body` if the gate admits the caller.
  grpc::Status With(const std::function<absl::Status(const Caller&)>& body) const {
    const absl::Time start = absl::Now();
    Visitor visitor{call_.peer()};
    const auto& metadata = call_.client_metadata();
    if (const auto token = metadata.find(kTokenKey); token != metadata.end())
      visitor.authorization.emplace(token->second.begin(), token->second.end());
    const auto caller = context_.gate.Admit(visitor, demand_);
    const absl::Status status = caller.ok() ? body(**caller) : caller.status();
    if (const auto delay = RetryDelayOf(status))
      call_.AddTrailingMetadata(kRetryKey, absl::StrCat(absl::ToInt64Milliseconds(*delay)));
    context_.metrics.CountCall(method_, status.code(), absl::Now() - start);
    return ToGrpc(status);
  }

  // Answers with function(connection, caller, request), in a transaction. It may do without the
  // caller.
  template <typename Function, typename Request, typename Response>
  grpc::Status Answer(Function function, const Request* request, Response* response) const {
    return With([&](const Caller& caller) { return Ask(function, caller, *request, *response); });
  }

  // Answers with function(), which needs neither the database nor the caller.
  template <typename Function, typename Response>
  grpc::Status Give(Function function, Response* response) const {
    return With([&](const Caller& /*caller*/) -> absl::Status {
      TABIYA_ASSIGN_OR_RETURN(*response, absl::StatusOr<Response>(function()));
      return absl::OkStatus();
    });
  }

  template <typename Function, typename Request, typename Response>
  absl::Status Ask(Function function, const Caller& caller, const Request& request,
                   Response& response) const {
    const auto body = [&](db::Connection& connection) -> absl::StatusOr<Response> {
      TABIYA_RETURN_IF_ERROR(db::AllowPauses(connection));
      if constexpr (std::invocable<Function, db::Connection&, const Request&>) {
        return function(connection, request);
      } else {
        return function(connection, caller, request);
      }
    };
    TABIYA_ASSIGN_OR_RETURN(response, context_.database.Fetch(body));
    return absl::OkStatus();
  }

 private:
  const ServiceContext& context_;
  grpc::ServerContext& call_;
  const char* method_;
  const Demand demand_;
};

}  // namespace tabiya
