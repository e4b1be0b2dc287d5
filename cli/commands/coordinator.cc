#include <spdlog/spdlog.h>

#include "base/status.h"
#include "cli/commands/commands.h"
#include "cli/coordinator_flags.h"
#include "client/interrupt.h"

namespace tabiya {

Command CoordinatorCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand(
      "coordinator", "Serve workers and users over gRPC, until stopped",
      "tabiya coordinator --listen 127.0.0.1:7465 --database postgresql:///tabiya");
  const auto self = std::make_shared<CoordinatorFlags>();
  self->options.listen = "127.0.0.1:7465";
  flags.Text("--http", self->options.http, "ADDR", "HOST:PORT for /metrics, /healthz and /readyz");
  self->Declare(flags);
  where.Declare(flags);
  return {flags, [self, &where]() -> absl::StatusOr<Exit> {
            if (self->options.listen.empty())
              return Invalid("--listen needs HOST:PORT or unix:PATH");
            TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session, self->Start(where));
            CatchInterrupts();
            if (!self->options.http.empty()) {
              TABIYA_ASSIGN_OR_RETURN(const std::string url, session->coordinator()->ServeHttp());
              spdlog::info("metrics and probes are at {}", url);
            }
            spdlog::info("listening on {}", session->coordinator()->address());
            AwaitInterrupt();
            return Exit::kDone;
          }};
}

}  // namespace tabiya
