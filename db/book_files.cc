#include "db/book_files.h"

#include "engine/status.h"

namespace tabiya::db {
namespace {

absl::StatusOr<Row> SelectFile(Connection& connection, const std::string& column,
                               const std::string& hash) {
  TABIYA_ASSIGN_OR_RETURN(
      Rows rows, connection.Query("SELECT " + column + " FROM book_files WHERE hash = $1", {hash}));
  if (rows.empty()) return absl::NotFoundError("there is no book file " + Quoted(hash));
  return std::move(rows[0]);
}

}  // namespace

absl::Status KeepBookFile(Connection& connection, const std::string& hash,
                          const std::string& contents) {
  return connection.Execute("INSERT INTO book_files VALUES ($1, $2) ON CONFLICT DO NOTHING",
                            {hash, Bytes{contents}});
}

absl::Status CheckBookFile(Connection& connection, const std::string& hash) {
  return SelectFile(connection, "hash", hash).status();
}

absl::StatusOr<std::string> ReadBookFile(Connection& connection, const std::string& hash) {
  TABIYA_ASSIGN_OR_RETURN(Row row, SelectFile(connection, "contents", hash));
  return row.Binary();
}

}  // namespace tabiya::db
