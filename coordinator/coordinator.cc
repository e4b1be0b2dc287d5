#include "coordinator/coordinator.h"

#include <grpcpp/create_channel_posix.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_posix.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <mutex>

#include "absl/strings/match.h"
#include "base/status.h"
#include "coordinator/context.h"
#include "coordinator/dispatch/dispatcher.h"
#include "coordinator/listener.h"
#include "coordinator/operation/http.h"
#include "coordinator/operation/maintenance.h"
#include "coordinator/rpc_table.h"
#include "coordinator/scheduler.h"
#include "proto/addresses.h"
#include "proto/jobs.h"
#include "proto/link.h"

namespace tabiya {
namespace {

constexpr int kMaxIdleThreads = 64;
constexpr unsigned kMaxQueues = 8;

absl::Status CheckAddress(const char* flag, const std::string& text,
                          const CoordinatorOptions& options) {
  if (text.empty()) return absl::OkStatus();
  const absl::StatusOr<Address> address = Address::Parse(text);
  if (!address.ok()) return Invalid(flag, ": ", address.status().message());
  if (address->IsLocal() || options.insecure || !options.tls.certificate.empty())
    return absl::OkStatus();
  return Invalid(text, " can be reached from other machines, so tokens would cross the network in "
                       "the clear; give --tls-cert and --tls-key, or --insecure");
}

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> CredentialsFor(
    const CoordinatorOptions& options) {
  TABIYA_RETURN_IF_ERROR(CheckAddress("--listen", options.listen, options));
  TABIYA_RETURN_IF_ERROR(CheckAddress("--http", options.http, options));
  TABIYA_ASSIGN_OR_RETURN(const LoadedTls loaded, LoadTls(options.tls));
  const Tls& tls = loaded.contents;
  if (tls.certificate.empty()) {
    if (!tls.authority.empty()) return Invalid("client certificates need --tls-cert and --tls-key");
    return grpc::InsecureServerCredentials();
  }
  grpc::SslServerCredentialsOptions ssl(
      tls.authority.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                            : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  ssl.pem_root_certs = tls.authority;
  ssl.pem_key_cert_pairs.push_back({tls.key, tls.certificate});
  return grpc::SslServerCredentials(ssl);
}

}  // namespace

struct Coordinator::Parts {
  Parts(db::Database& database, Extensions features, CoordinatorOptions chosen)
      : options(std::move(chosen)),
        extensions(std::move(features)),
        changes(database),
        scheduler(database, options, extensions, metrics),
        gate(database, options),
        context{database, options, extensions, changes, scheduler, gate, metrics} {
    AddBoardsRpcs(rpcs);
    AddClusterRpcs(rpcs, context);
    AddRunsRpcs(rpcs, context);
    AddWorkRpcs(rpcs, context, attendance);
    for (const Extension& extension : extensions.all) {
      if (extension.add_rpcs != nullptr) extension.add_rpcs(rpcs, context);
    }
  }

  const CoordinatorOptions options;
  const Extensions extensions;
  Metrics metrics;
  db::Changes changes;
  Scheduler scheduler;
  Gate gate;
  const ServiceContext context;
  RpcTable rpcs{context};
  Acceptor attendance;
  Dispatcher dispatcher{context};
  StreamServer streams{dispatcher};
  std::vector<std::shared_ptr<grpc::Service>> services;
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor;
  std::unique_ptr<Listener> listener;
  std::unique_ptr<Maintenance> maintenance;
  std::unique_ptr<HttpServer> http;
};

absl::StatusOr<std::unique_ptr<Coordinator>> Coordinator::Start(db::Database& database,
                                                                Extensions extensions,
                                                                const CoordinatorOptions& options) {
  static std::once_flag once;
  std::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
  TABIYA_ASSIGN_OR_RETURN(const auto credentials, CredentialsFor(options));
  auto parts = std::make_unique<Parts>(database, std::move(extensions), options);
  TABIYA_ASSIGN_OR_RETURN(parts->services, parts->rpcs.Services());
  KeepGrpcUntilExit();
  grpc::ServerBuilder builder;
  for (const auto& service : parts->services) builder.RegisterService(service.get());
  // Clients ping, to learn of a coordinator that has frozen; and it frees the calls of vanished
  // ones.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kPingMilliseconds / 2);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  if (!options.listen.empty())
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 12 * kPingMilliseconds);
  // By default, all but two idle threads end, and most calls under load start a new one.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kMaxIdleThreads);
  builder.SetMaxReceiveMessageSize(kMaxMessageBytes);
  std::string address = options.listen;
  if (!address.empty()) {
    TABIYA_ASSIGN_OR_RETURN(parts->listener, Listener::Open(address));
    if (absl::EndsWith(address, ":0"))
      address.replace(address.size() - 1, 1, absl::StrCat(parts->listener->port()));
    parts->acceptor = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD, credentials);
  }
  // A command's own coordinator has one worker.
  parts->streams.AddQueues(
      builder,
      address.empty() ? 1 : std::clamp(std::thread::hardware_concurrency() / 4, 1U, kMaxQueues));
  parts->server = builder.BuildAndStart();
  if (parts->server == nullptr) return absl::UnavailableError("gRPC did not start");
  parts->streams.Start(parts->attendance);
  if (parts->listener != nullptr) {
    parts->listener->Start([&acceptor = *parts->acceptor](int listening, int connection) {
      grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters accepted{listening,
                                                                                       connection};
      acceptor.HandleNewConnection(&accepted);
    });
  }
  if (!address.empty() || !options.http.empty())
    parts->maintenance = std::make_unique<Maintenance>(parts->context);
  return std::unique_ptr<Coordinator>(new Coordinator(std::move(parts), std::move(address)));
}

Coordinator::Coordinator(std::unique_ptr<Parts> parts, std::string address)
    : parts_(std::move(parts)), address_(std::move(address)) {}

absl::StatusOr<std::string> Coordinator::ServeHttp(const HttpRoutes& more) {
  TABIYA_ASSIGN_OR_RETURN(parts_->http, HttpServer::Start(parts_->context, more));
  return parts_->http->address();
}

absl::StatusOr<std::string> Coordinator::IssuePass(const Caller& caller) {
  return parts_->gate.IssuePass(caller);
}

bool Coordinator::OnlyReads(const std::string& method) const {
  return parts_->rpcs.OnlyReads(method);
}

Coordinator::~Coordinator() {
  parts_->listener.reset();
  parts_->dispatcher.Stop();
  // A channel that is left open would hold a graceful shutdown up, so calls get a moment only.
  parts_->server->Shutdown(std::chrono::system_clock::now() +
                           std::chrono::milliseconds(address_.empty() ? 0 : 500));
  parts_->streams.Stop();
}

absl::StatusOr<std::shared_ptr<grpc::Channel>> Coordinator::Connect() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return absl::UnavailableError("cannot make a socket: " +
                                  std::generic_category().message(errno));
  }
  grpc::AddInsecureChannelFromFd(parts_->server.get(), ends[0]);
  return grpc::CreateInsecureChannelFromFd("own-coordinator", ends[1]);
}

}  // namespace tabiya
