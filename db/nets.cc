#include "db/nets.h"

#include "base/status.h"

namespace tabiya::db {
namespace {

absl::StatusOr<std::vector<NetRow>> SelectNets(Connection& connection, const std::string& clauses,
                                               const std::vector<Parameter>& values) {
  return connection.Select<NetRow>(
      absl::StrCat("SELECT hash, parent, runs, note, ", TimeText("created"),
                   ", array_to_string(names, chr(10)), tainted FROM tabiya.nets ", clauses),
      values);
}

}  // namespace

absl::StatusOr<NetRow> FindNet(Connection& connection, const std::string& id) {
  TABIYA_ASSIGN_OR_RETURN(
      std::vector<NetRow> nets,
      SelectNets(connection, "WHERE $1 = ANY(names) OR (length($1) >= 8 AND starts_with(hash, $1))",
                 {id}));
  if (nets.empty())
    return absl::NotFoundError("there is no net " + Quoted(id) + "; see tabiya nets");
  if (nets.size() > 1) return Invalid("several nets begin with ", id, "; give more of the hash");
  return std::move(nets[0]);
}

absl::StatusOr<std::string> ReadNetContents(Connection& connection, const std::string& hash) {
  return connection.SelectOne<std::string>("SELECT contents FROM nets WHERE hash = $1", {hash},
                                           absl::NotFoundError("there is no net " + hash));
}

absl::StatusOr<std::vector<NetRow>> ListNets(Connection& connection, int64_t limit) {
  return SelectNets(connection, "ORDER BY created DESC LIMIT $1", {limit});
}

}  // namespace tabiya::db
