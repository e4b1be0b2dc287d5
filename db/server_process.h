// Starting PostgreSQL's programs for the embedded server.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace tabiya::db {

// The programs reach their directory through an open descriptor. That path is short enough for a
// socket whatever the real one is, and works for an account that may not enter the parents.
inline constexpr const char* kInheritedDirectory = "/proc/self/fd/3";

struct Account {
  uid_t user;
  gid_t group;
};

struct ServerProcess {
  std::vector<std::string> arguments;  // The first is the program's path.
  std::optional<Account> account;      // To run as, since PostgreSQL refuses root.
  // Descriptors: the directory, the log, and a lock that the program and its children hold.
  int directory;
  int log;
  int lock;

  absl::Status RunToEnd() const;

  // Starts the program under a keeper that outlives this process. Once the keeper gets byte
  // `users_byte` of the open file `users` to itself, it shuts the server down. If either of the
  // two is killed, the other ends.
  absl::Status StartKept(int users, int users_byte) const;
};

}  // namespace tabiya::db
