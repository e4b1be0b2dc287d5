// The tokens that let callers in. Only their hashes are kept.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

struct Token {
  int64_t id = 0;
  std::string role;
  std::string name;
  std::string created;
  std::string revoked;  // Empty unless it is.
};

// An empty name is the role and the id.
absl::StatusOr<Token> AddToken(Connection& connection, const std::string& role,
                               const std::string& name, const std::string& hash);
// Nothing if it is unknown or revoked, or has run out.
absl::StatusOr<std::optional<Token>> FindToken(Connection& connection, const std::string& hash);
// Newest first.
absl::StatusOr<std::vector<Token>> ListTokens(Connection& connection, int64_t limit);
// NOT_FOUND if there is none.
absl::StatusOr<Token> RevokeToken(Connection& connection, int64_t id);
// Their hashes, for calls that outlast the check at their start.
absl::StatusOr<std::vector<std::string>> LatelyRevokedTokens(Connection& connection);

}  // namespace tabiya::db
