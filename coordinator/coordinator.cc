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
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <mutex>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "coordinator/scheduler.h"
#include "coordinator/services.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

// gRPC replaces a socket file whether or not a server is behind it.
bool IsLiveUnixSocket(absl::string_view address) {
  if (!absl::ConsumePrefix(&address, "unix:")) return false;
  sockaddr_un name{.sun_family = AF_UNIX};
  address.copy(name.sun_path, sizeof name.sun_path - 1);
  const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  const bool live = connect(probe, reinterpret_cast<const sockaddr*>(&name), sizeof name) == 0;
  close(probe);
  return live;
}

}  // namespace

struct Coordinator::Parts {
  Parts(db::Database& database, const CoordinatorOptions& options)
      : changes(database),
        scheduler(database, options.lease_term),
        runs(MakeRunsService({database, changes, scheduler})),
        work(MakeWorkService({database, changes, scheduler})) {}

  db::Changes changes;
  Scheduler scheduler;
  std::unique_ptr<grpc::Service> runs;
  std::unique_ptr<grpc::Service> work;
  std::unique_ptr<grpc::Server> server;
};

absl::StatusOr<std::unique_ptr<Coordinator>> Coordinator::Start(db::Database& database,
                                                                const CoordinatorOptions& options) {
  static std::once_flag once;
  std::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
  auto parts = std::make_unique<Parts>(database, options);
  grpc::ServerBuilder builder;
  builder.RegisterService(parts->runs.get());
  builder.RegisterService(parts->work.get());
  builder.SetMaxReceiveMessageSize(kMaxMessageBytes);
  // By default, a second coordinator would share the port in silence.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  int port = 0;
  if (!options.listen.empty()) {
    builder.AddListeningPort(options.listen, grpc::InsecureServerCredentials(), &port);
  }
  if (!IsLiveUnixSocket(options.listen)) parts->server = builder.BuildAndStart();
  if (parts->server == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", options.listen,
                     ": it is in use, or is not an address of this machine"));
  }
  std::string address = options.listen;
  if (absl::EndsWith(address, ":0")) address.replace(address.size() - 1, 1, absl::StrCat(port));
  return std::unique_ptr<Coordinator>(new Coordinator(std::move(parts), std::move(address)));
}

Coordinator::Coordinator(std::unique_ptr<Parts> parts, std::string address)
    : parts_(std::move(parts)), address_(std::move(address)) {}

Coordinator::~Coordinator() {
  parts_->changes.Close();
  // A channel that is left open would hold a graceful shutdown up, so calls get a moment only.
  parts_->server->Shutdown(std::chrono::system_clock::now() +
                           std::chrono::milliseconds(address_.empty() ? 0 : 500));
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
