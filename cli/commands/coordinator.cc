// The commands that are a coordinator until they are stopped: alone, or with the explorer.
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <iostream>

#include "base/status.h"
#include "cli/commands/commands.h"
#include "cli/explorer/routes.h"
#include "cli/logs.h"
#include "client/interrupt.h"
#include "client/session.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

// Workers renew six times a term, so a shorter one would have them do little else.
constexpr std::chrono::milliseconds kShortestLease(100);

// Each worker has a connection, and the usual soft limit is 1,024 files.
void AllowManyFiles() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

struct CoordinatorFlags {
  CoordinatorOptions options;
  std::optional<std::chrono::milliseconds> lease = options.lease_term;
  std::optional<double> audit = 0.02;
  std::optional<uint64_t> plan_ahead = 4096;
  std::optional<uint64_t> most_nodes = options.users_most_nodes;
  std::optional<uint64_t> quota = options.users_most_bytes;
  std::optional<double> rate = options.calls_per_second;
  std::optional<uint64_t> pool = db::Database::kUsualPoolSize;
  LogFlags log;

  // All but --http.
  void Declare(Flags& flags) {
    flags.Text("--listen", options.listen, "ADDR",
               "HOST:PORT, where callers need tokens, or unix:PATH, where they do not");
    flags.Duration("--lease", lease, "How long a worker that makes no progress keeps its jobs");
    flags.Number("--audit", audit, 0, 1, "The share of results that another worker computes again");
    flags.Count("--plan-ahead", plan_ahead, 0, 10'000'000,
                "Jobs of each run to queue before workers ask for them");
    flags.Count("--max-nodes", most_nodes, 1, kMaxNodes,
                "The most that a user may ask of one search");
    flags.Count("--quota", quota, 1, INT64_MAX, "The most bytes that a user may store");
    flags.Number("--rate", rate, 1, 1e6,
                 "Calls a second for each user; a worker gets ten times as many");
    flags.Count("--pool", pool, 2, 1000, "The most connections to PostgreSQL that calls share");
    log.Declare(flags);
  }

  absl::StatusOr<std::unique_ptr<Session>> Start(const Where& where) {
    log.Apply();
    if (lease < kShortestLease)
      return Invalid("--lease is at least ", kShortestLease.count(), "ms");
    TABIYA_ASSIGN_OR_RETURN(const Where place, where.WithEnvironment());
    options.tls = place.tls;
    options.insecure = place.insecure;
    options.lease_term = lease.value_or(kShortestLease);
    options.audit_share = audit.value_or(0);
    options.plan_ahead = static_cast<int64_t>(plan_ahead.value_or(0));
    options.users_most_nodes = most_nodes.value_or(0);
    options.users_most_bytes = static_cast<int64_t>(quota.value_or(0));
    options.calls_per_second = rate.value_or(0);
    AllowManyFiles();
    TABIYA_ASSIGN_OR_RETURN(auto session, Session::OpenOwn(where, options, IfAbsent::kCreate));
    session->database()->SetPoolSize(static_cast<int>(pool.value_or(db::Database::kUsualPoolSize)));
    return session;
  }
};

struct Serve {
  CoordinatorFlags coordinator;
  WorkFlags work;
  bool open_to_all = false;

  absl::StatusOr<Exit> Run(const Where& where) {
    TABIYA_ASSIGN_OR_RETURN(WorkerOptions options, work.Options());
    TABIYA_ASSIGN_OR_RETURN(const auto session, coordinator.Start(where));
    CatchInterrupts();
    TABIYA_ASSIGN_OR_RETURN(const std::string admin, session->coordinator()->IssuePass({}));
    std::string guest;
    if (open_to_all) {
      // No token can have that name.
      TABIYA_ASSIGN_OR_RETURN(guest,
                              session->coordinator()->IssuePass({v1::ROLE_USER, "(public)"}));
    }
    TABIYA_ASSIGN_OR_RETURN(const auto channel, session->coordinator()->Connect());
    TABIYA_ASSIGN_OR_RETURN(const std::string url, session->coordinator()->ServeHttp(
                                                       explorer::Routes(*session, channel, guest)));
    const Worker worker(session->link(), std::move(options));
    if (!coordinator.options.listen.empty())
      spdlog::info("listening on {}", session->coordinator()->address());
    if (open_to_all) spdlog::info("anyone can read what is published at {}", url);
    std::cout << url << "/#/?token=" << admin << '\n' << std::flush;
    spdlog::info("open that address; it signs you in as an admin, until Ctrl-C");
    AwaitInterrupt();
    return Exit::kDone;
  }
};

}  // namespace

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
            TABIYA_ASSIGN_OR_RETURN(const auto session, self->Start(where));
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
