#include <spdlog/spdlog.h>

#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "cli/commands/commands.h"
#include "cli/coordinator_flags.h"
#include "cli/explorer/routes.h"
#include "client/client.h"
#include "client/interrupt.h"

namespace tabiya {
namespace {

struct Serve {
  CoordinatorFlags coordinator;
  WorkFlags work;
  bool open_to_all = false;

  absl::StatusOr<Exit> Run(const Where& where) {
    TABIYA_ASSIGN_OR_RETURN(WorkerOptions options, work.Options());
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session, coordinator.Start(where));
    CatchInterrupts();
    const Client client = session->client();
    // The admin's, and the public's. They last as long as the command.
    std::array<v1::Token, 2> tokens;
    const absl::Cleanup revoke = [&] {
      for (const v1::Token& token : tokens) client.Call(rpc::kRevokeToken, token).IgnoreError();
    };
    tokens[0].set_role(v1::ROLE_ADMIN);
    tokens[0].set_name("serve");
    tokens[1].set_role(v1::ROLE_USER);
    for (v1::Token& token : std::span(tokens).first(open_to_all ? 2 : 1)) {
      TABIYA_ASSIGN_OR_RETURN(token, client.Call(rpc::kCreateToken, token));
    }
    TABIYA_ASSIGN_OR_RETURN(const auto channel, session->coordinator()->Connect());
    TABIYA_ASSIGN_OR_RETURN(
        const std::string url,
        session->coordinator()->ServeHttp(explorer::Routes(*session, channel, tokens[1].secret())));
    const Worker worker(session->link(), std::move(options));
    if (!coordinator.options.listen.empty())
      spdlog::info("listening on {}", session->coordinator()->address());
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
