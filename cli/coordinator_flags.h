// The flags of a command that is a coordinator until it is stopped.
#pragma once

#include "cli/logs.h"
#include "client/session.h"

namespace tabiya {

struct CoordinatorFlags {
  CoordinatorOptions options;
  std::optional<std::chrono::milliseconds> lease = options.lease_term;
  std::optional<double> audit = 0.02;
  std::optional<uint64_t> plan_ahead = 4096;
  std::optional<uint64_t> most_nodes = options.users_most_nodes;
  std::optional<double> rate = options.calls_per_second;
  LogFlags log;

  // All but --http.
  void Declare(Flags& flags);
  absl::StatusOr<std::unique_ptr<Session>> Start(const Where& where);
};

}  // namespace tabiya
