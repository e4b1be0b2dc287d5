#include <spdlog/spdlog.h>

#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "cli/client.h"
#include "cli/coordinator_flags.h"
#include "cli/explorer/routes.h"
#include "cli/interrupt.h"
#include "engine/status.h"

namespace tabiya {
namespace {

struct Serve {
  CoordinatorFlags coordinator;
  WorkFlags work;
  bool open_to_all = false;

  absl::StatusOr<Exit> Run(const Where& where) {
    TABIYA_ASSIGN_OR_RETURN(WorkerOptions options, work.Options());
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Service> service, coordinator.Start(where));
    CatchInterrupts();
    const Client client(service->link());
    // The admin's, and the public's. They last as long as the command.
    std::array<v1::Token, 2> tokens;
    const absl::Cleanup revoke = [&] {
      for (const v1::Token& token : tokens) client.RevokeToken(token).IgnoreError();
    };
    tokens[0].set_role(v1::ROLE_ADMIN);
    tokens[0].set_name("serve");
    tokens[1].set_role(v1::ROLE_USER);
    for (v1::Token& token : std::span(tokens).first(open_to_all ? 2 : 1)) {
      TABIYA_ASSIGN_OR_RETURN(token, client.CreateToken(token));
    }
    TABIYA_ASSIGN_OR_RETURN(const auto channel, service->coordinator()->Connect());
    TABIYA_ASSIGN_OR_RETURN(
        const std::string url,
        service->coordinator()->ServeHttp(explorer::Routes(channel, tokens[1].secret())));
    const Worker worker(service->link(), std::move(options));
    if (!coordinator.options.listen.empty())
      spdlog::info("listening on {}", service->coordinator()->address());
    if (open_to_all) spdlog::info("anyone can read what is published at {}", url);
    std::cout << url << "/#/?token=" << tokens[0].secret() << '\n' << std::flush;
    spdlog::info("open that address; it signs you in as an admin, until Ctrl-C");
    AwaitInterrupt();
    return Exit::kDone;
  }
};

}  // namespace

Command ServeCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand("serve", "Open the explorer, with a coordinator and a worker",
                                   "tabiya serve");
  const auto self = std::make_shared<Serve>();
  self->coordinator.options.http = "127.0.0.1:7466";
  flags.Text("--http", self->coordinator.options.http, "ADDR",
             "HOST:PORT of the pages; port 0 is any free one");
  flags.Switch("--public", self->open_to_all, "Let anyone read what is published, with no token");
  self->work.DeclareWorker(flags);
  self->coordinator.Declare(flags);
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
