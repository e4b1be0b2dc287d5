// The positions that users submit with a run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

struct RunPosition {
  int64_t ordinal = 0;
  int64_t line = 0;
  std::string file;
  std::string label;
  std::string rule_set;
  std::string fen;
  std::string steps;
  std::string operations;
  std::string warnings;  // One a line.
  std::string error;
};

// An upload goes to a temporary table of its own connection. It then holds no transaction open
// however slowly it arrives, and leaves nothing behind if it is broken off.
absl::Status BeginUpload(Connection& connection);
absl::Status Upload(Connection& connection, const std::vector<RunPosition>& positions);
absl::Status KeepUpload(Connection& connection, int64_t run);

// For a run that exists already.
absl::Status StorePositions(Connection& connection, int64_t run,
                            const std::vector<RunPosition>& positions);

absl::StatusOr<int64_t> CountPositions(Connection& connection, int64_t run);

// Ordinals from `first` up to `end`, in order.
absl::StatusOr<std::vector<RunPosition>> ReadPositions(Connection& connection, int64_t run,
                                                       int64_t first, int64_t end);

}  // namespace tabiya::db
