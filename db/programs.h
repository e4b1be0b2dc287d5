// Where PostgreSQL's own programs are.
#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace tabiya::db {

// In TABIYA_POSTGRES_BIN, or else where Debian puts that major version or, with none, the newest.
absl::StatusOr<std::filesystem::path> FindProgram(const std::string& name,
                                                  const std::string& version = "");

}  // namespace tabiya::db
