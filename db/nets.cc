#include "db/nets.h"

#include "engine/status.h"

namespace tabiya::db {
namespace {

absl::StatusOr<std::vector<NetRow>> SelectNets(Connection& connection, const std::string& clauses,
                                               const std::vector<Parameter>& values) {
  return connection.Select(
      absl::StrCat("SELECT hash, parent, runs, note, ", TimeText("created"),
                   ", array_to_string(names, chr(10)), tainted FROM tabiya.nets ", clauses),
      values, [](Row& row) {
        return NetRow{row.Text(), row.Text(),  row.Integers(), row.Text(),
                      row.Text(), row.Lines(), row.Boolean()};
      });
}

}  // namespace

absl::Status StoreNet(Connection& connection, const NetRow& net, const std::string& contents) {
  return connection.Execute(R"sql(
      INSERT INTO nets (hash, parent, run_ids, note, contents, tainted)
      VALUES ($1, $2, $3, $4, $5, EXISTS (SELECT FROM nets WHERE hash = $2 AND tainted))
      ON CONFLICT DO NOTHING)sql",
                            {net.hash, net.parent, net.runs, net.note, Bytes{contents}});
}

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
  TABIYA_ASSIGN_OR_RETURN(Rows rows,
                          connection.Query("SELECT contents FROM nets WHERE hash = $1", {hash}));
  if (rows.empty()) return absl::NotFoundError("there is no net " + hash);
  return rows[0].Binary();
}

absl::StatusOr<std::vector<NetRow>> ListNets(Connection& connection, int64_t limit) {
  return SelectNets(connection, "ORDER BY created DESC LIMIT $1", {limit});
}

absl::Status LockNames(Connection& connection) {
  return connection.Execute("LOCK TABLE promotions IN SHARE ROW EXCLUSIVE MODE");
}

absl::Status NameNet(Connection& connection, const std::string& name, const std::string& hash,
                     int64_t match) {
  return connection.Execute("INSERT INTO promotions (name, hash, run_id) VALUES ($1, $2, $3)",
                            {name, hash, match});
}

}  // namespace tabiya::db
