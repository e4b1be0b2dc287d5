#include <spdlog/spdlog.h>

#include "cli/interrupt.h"
#include "cli/service.h"
#include "engine/status.h"

namespace tabiya {
namespace {

// Workers renew three times a term, so a shorter one would have them do little else.
constexpr std::chrono::milliseconds kShortestLease(100);

struct Coordinate {
  std::string listen = "127.0.0.1:7465";
  std::optional<std::chrono::milliseconds> lease = CoordinatorOptions().lease_term;

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (listen.empty()) return Invalid("--listen needs HOST:PORT or unix:PATH");
    if (lease < kShortestLease)
      return Invalid("--lease is at least ", kShortestLease.count(), "ms");
    spdlog::set_level(spdlog::level::info);
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<db::Database> database, OpenDatabase(where));
    CatchInterrupts();
    TABIYA_ASSIGN_OR_RETURN(
        const std::unique_ptr<Coordinator> coordinator,
        Coordinator::Start(*database, {listen, lease.value_or(CoordinatorOptions().lease_term)}));
    spdlog::info("listening on {}", coordinator->address());
    AwaitInterrupt();
    return Exit::kDone;
  }
};

}  // namespace

Command CoordinatorCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand(
      "coordinator", "Serve workers and users over gRPC, until stopped",
      "tabiya coordinator --listen 127.0.0.1:7465 --database postgresql:///tabiya");
  const auto self = std::make_shared<Coordinate>();
  flags.Text("--listen", self->listen, "ADDR",
             "HOST:PORT or unix:PATH; whoever can reach it can use it");
  flags.Duration("--lease", self->lease, "How long a silent worker keeps its jobs");
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
