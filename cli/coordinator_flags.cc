#include "cli/coordinator_flags.h"

#include <sys/resource.h>

#include "base/status.h"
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

}  // namespace

void CoordinatorFlags::Declare(Flags& flags) {
  flags.Text("--listen", options.listen, "ADDR",
             "HOST:PORT, where callers need tokens, or unix:PATH, where they do not");
  flags.Duration("--lease", lease, "How long a worker that makes no progress keeps its jobs");
  flags.Number("--audit", audit, 0, 1, "The share of results that another worker computes again");
  flags.Count("--plan-ahead", plan_ahead, 0, 10'000'000,
              "Jobs of each run to queue before workers ask for them");
  flags.Count("--max-nodes", most_nodes, 1, kMaxNodes,
              "The most that a user may ask of one search");
  flags.Number("--rate", rate, 1, 1e6,
               "Calls a second for each user; a worker gets ten times as many");
  log.Declare(flags);
}

absl::StatusOr<std::unique_ptr<Session>> CoordinatorFlags::Start(const Where& where) {
  log.Apply();
  if (lease < kShortestLease) return Invalid("--lease is at least ", kShortestLease.count(), "ms");
  TABIYA_ASSIGN_OR_RETURN(const Where place, where.WithEnvironment());
  options.tls = place.tls;
  options.insecure = place.insecure;
  options.lease_term = lease.value_or(kShortestLease);
  options.audit_share = audit.value_or(0);
  options.plan_ahead = static_cast<int64_t>(plan_ahead.value_or(0));
  options.users_most_nodes = most_nodes.value_or(0);
  options.calls_per_second = rate.value_or(0);
  AllowManyFiles();
  return Session::OpenOwn(where, options);
}

}  // namespace tabiya
