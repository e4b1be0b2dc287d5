// The methods that a coordinator serves. The core and each feature add their own, so one gRPC
// service may have methods from several folders. Every call goes through the gate and the metrics.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "base/status.h"
#include "coordinator/context.h"
#include "proto/rpc.h"

namespace grpc {
class ServerCompletionQueue;
class ServerContext;
class Service;
namespace internal {
class ServerAsyncStreamingInterface;
}
}  // namespace grpc

namespace tabiya {

// Asks gRPC for the next call of a method, which comes as `tag` on the queue.
using Acceptor =
    std::function<void(grpc::ServerContext*, grpc::internal::ServerAsyncStreamingInterface*,
                       grpc::ServerCompletionQueue*, void* tag)>;

// One call, from the coordinator's side. Read and Write are false once the stream is over.
class ServerCall {
 public:
  virtual ~ServerCall() = default;
  virtual const Caller& caller() const = 0;
  virtual bool Read(google::protobuf::Message& request) = 0;
  virtual bool Write(const google::protobuf::Message& response) = 0;
  // Sends the initial metadata now, with this key. Only for a method with a stream.
  virtual void SendHeader(const char* key) = 0;
  virtual bool IsCancelled() const = 0;
};

// Functions are called from many threads at once.
class RpcTable {
 public:
  using Handler = std::function<absl::Status(ServerCall&)>;

  explicit RpcTable(const ServiceContext& context) : context_(context) {}

  // For a method that takes a stream: handler(call) reads and writes all.
  template <typename Request, typename Response>
  void AddStream(Rpc<Request, Response> rpc, Access access, Handler handler) {
    methods_[rpc.name] = {rpc.metric, Request::descriptor(), Response::descriptor(), access,
                          std::move(handler)};
  }

  // For one whose calls are many and long, and get no thread. Services() sets `acceptor`, and
  // whoever uses that must take each call to the gate.
  template <typename Request, typename Response>
  void AddAsynchronous(Rpc<Request, Response> rpc, Acceptor& acceptor) {
    AddStream(rpc, {}, nullptr);
    methods_[rpc.name].acceptor = &acceptor;
  }

  // For one that gives a stream: function(call, request) writes it.
  template <typename Request, typename Response, typename Function>
  void AddWriter(Rpc<Request, Response> rpc, Access access, Function function) {
    AddStream(rpc, access, [function](ServerCall& call) -> absl::Status {
      Request request;
      return call.Read(request) ? function(call, request) : Invalid("the request cannot be read");
    });
  }

  // Answers with function(call, request), or function(request).
  template <typename Request, typename Response, typename Function>
  void Add(Rpc<Request, Response> rpc, Access access, Function function) {
    AddWriter(rpc, access, [function](ServerCall& call, const Request& request) {
      if constexpr (std::invocable<Function, const Request&>) {
        return Answer<Response>(call, function(request));
      } else {
        return Answer<Response>(call, function(call, request));
      }
    });
  }

  // Answers with function(connection, caller, request), or function(connection, request), in a
  // transaction.
  template <typename Request, typename Response, typename Function>
  void AddTransaction(Rpc<Request, Response> rpc, Access access, Function function) {
    Add(rpc, access,
        [function, &database = context_.database](ServerCall& call, const Request& request) {
          return TransactSlowly(database, [&](db::Connection& connection) {
            if constexpr (std::invocable<Function, db::Connection&, const Request&>) {
              return function(connection, request);
            } else {
              return function(connection, call.caller(), request);
            }
          });
        });
  }

  template <typename Response>
  static absl::Status Answer(ServerCall& call, const absl::StatusOr<Response>& response) {
    if (response.ok()) call.Write(*response);
    return response.status();
  }

  // A transaction that may think for long between its statements.
  template <typename Body>
  static auto TransactSlowly(db::Database& database, Body body) {
    return database.Transact([&](db::Connection& connection) -> decltype(body(connection)) {
      TABIYA_RETURN_IF_ERROR(db::AllowPauses(connection));
      return body(connection);
    });
  }

  bool OnlyReads(const std::string& method) const;

  // They must not outlive this. Fails unless each service has all of its methods, with the right
  // messages.
  absl::StatusOr<std::vector<std::shared_ptr<grpc::Service>>> Services() const;

 private:
  struct Method {
    const char* metric;
    const google::protobuf::Descriptor* request;
    const google::protobuf::Descriptor* response;
    Access access;
    Handler handler;
    Acceptor* acceptor = nullptr;
  };
  class Service;

  const ServiceContext& context_;
  std::map<std::string, Method> methods_;
};

// The core's own.
void AddBoardsRpcs(RpcTable& rpcs);
void AddClusterRpcs(RpcTable& rpcs, const ServiceContext& context);
void AddRunsRpcs(RpcTable& rpcs, const ServiceContext& context);
void AddWorkRpcs(RpcTable& rpcs, const ServiceContext& context, Acceptor& attendance);

}  // namespace tabiya
