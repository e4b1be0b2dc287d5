#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "cli/interrupt.h"
#include "cli/logs.h"
#include "cli/service.h"
#include "engine/status.h"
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

struct Coordinate {
  CoordinatorOptions options{.listen = "127.0.0.1:7465"};
  std::optional<std::chrono::milliseconds> lease = options.lease_term;
  std::optional<double> audit = 0.02;
  std::optional<uint64_t> plan_ahead = 4096;
  std::optional<uint64_t> most_nodes = options.users_most_nodes;
  std::optional<double> rate = options.calls_per_second;
  LogFlags log;

  absl::StatusOr<Exit> Run(const Where& where) {
    log.Apply();
    if (options.listen.empty()) return Invalid("--listen needs HOST:PORT or unix:PATH");
    if (lease < kShortestLease)
      return Invalid("--lease is at least ", kShortestLease.count(), "ms");
    TABIYA_ASSIGN_OR_RETURN(const Where place, where.WithEnvironment());
    options.tls = place.tls;
    options.insecure = place.insecure;
    options.lease_term = lease.value_or(kShortestLease);
    options.audit_share = audit.value_or(0);
    options.plan_ahead = static_cast<int64_t>(plan_ahead.value_or(0));
    options.users_most_nodes = most_nodes.value_or(0);
    options.calls_per_second = rate.value_or(0);
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<db::Database> database, OpenDatabase(where));
    CatchInterrupts();
    AllowManyFiles();
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Coordinator> coordinator,
                            Coordinator::Start(*database, options));
    if (!options.http.empty())
      spdlog::info("metrics and probes are at {}", coordinator->http_address());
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
  flags.Text("--listen", self->options.listen, "ADDR",
             "HOST:PORT, where callers need tokens, or unix:PATH, where they do not");
  flags.Text("--http", self->options.http, "ADDR", "HOST:PORT for /metrics, /healthz and /readyz");
  flags.Duration("--lease", self->lease, "How long a worker that makes no progress keeps its jobs");
  flags.Number("--audit", self->audit, 0, 1,
               "The share of results that another worker computes again");
  flags.Count("--plan-ahead", self->plan_ahead, 0, 10'000'000,
              "Jobs of each run to queue before workers ask for them");
  flags.Count("--max-nodes", self->most_nodes, 1, kMaxNodes,
              "The most that a user may ask of one search");
  flags.Number("--rate", self->rate, 1, 1e6,
               "Calls a second for each user; a worker gets ten times as many");
  self->log.Declare(flags);
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
