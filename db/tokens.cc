#include "db/tokens.h"

#include "base/status.h"
#include "db/changes.h"

namespace tabiya::db {
namespace {

absl::StatusOr<std::vector<Token>> SelectTokens(Connection& connection, const std::string& clauses,
                                                const std::vector<Parameter>& values) {
  return connection.Select<Token>(absl::StrCat("SELECT id, role, name, ", TimeText("created"), ", ",
                                               TimeText("revoked"), " FROM tokens ", clauses),
                                  values);
}

}  // namespace

absl::StatusOr<Token> AddToken(Connection& connection, const std::string& role,
                               const std::string& name, const std::string& hash) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(R"sql(
      INSERT INTO tokens (id, role, name, hash) OVERRIDING SYSTEM VALUE
      SELECT id, $1::text, coalesce(nullif($2, ''), $1::text || '#' || id), $3
      FROM nextval(pg_get_serial_sequence('tokens', 'id')) AS id)sql",
                                            {role, name, hash}));
  TABIYA_ASSIGN_OR_RETURN(const auto tokens, SelectTokens(connection, "WHERE hash = $1", {hash}));
  return tokens.at(0);
}

absl::StatusOr<std::optional<Token>> FindToken(Connection& connection, const std::string& hash) {
  TABIYA_ASSIGN_OR_RETURN(
      const auto tokens,
      SelectTokens(connection, "WHERE hash = $1 AND revoked IS NULL AND expires > now()", {hash}));
  return tokens.empty() ? std::nullopt : std::optional(tokens[0]);
}

absl::StatusOr<std::vector<std::string>> LatelyRevokedTokens(Connection& connection) {
  return connection.Select<std::string>(
      "SELECT hash FROM tokens WHERE revoked > now() - $1::interval", {"1 day"});
}

absl::StatusOr<std::vector<Token>> ListTokens(Connection& connection, int64_t limit) {
  return SelectTokens(connection, "WHERE role <> 'seat' ORDER BY id DESC LIMIT $1", {limit});
}

absl::StatusOr<Token> RevokeToken(Connection& connection, int64_t id) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      "UPDATE tokens SET revoked = coalesce(revoked, now()) WHERE id = $1::bigint", {id}));
  TABIYA_ASSIGN_OR_RETURN(const auto tokens,
                          SelectTokens(connection, "WHERE id = $1::bigint", {id}));
  if (tokens.empty())
    return absl::NotFoundError(absl::StrCat("there is no token ", id, "; see tabiya tokens list"));
  TABIYA_RETURN_IF_ERROR(AnnounceChange(connection));
  return tokens[0];
}

}  // namespace tabiya::db
