#include "db/positions.h"

namespace tabiya::db {
namespace {

absl::Status Insert(Connection& connection, const char* table, int64_t run,
                    const std::vector<RunPosition>& positions) {
  const auto column = [&](auto member) { return Parameter::Column(positions, member); };
  return connection.Execute(
      absl::StrCat("INSERT INTO ", table, R"sql( SELECT $1, * FROM unnest(
        $2::bigint[], $3::bigint[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[],
        $9::text[], $10::text[], $11::text[]))sql"),
      {run, column(&RunPosition::ordinal), column(&RunPosition::line), column(&RunPosition::file),
       column(&RunPosition::label), column(&RunPosition::rule_set), column(&RunPosition::fen),
       column(&RunPosition::steps), column(&RunPosition::operations),
       column(&RunPosition::warnings), column(&RunPosition::error)});
}

}  // namespace

absl::Status BeginUpload(Connection& connection) {
  TABIYA_RETURN_IF_ERROR(connection.KeepSession());
  return connection.Execute(absl::StrCat("CREATE TEMPORARY TABLE upload (LIKE run_positions)",
                                         connection.pooled() ? " ON COMMIT DROP" : ""));
}

absl::Status Upload(Connection& connection, const std::vector<RunPosition>& positions) {
  return Insert(connection, "upload", 0, positions);
}

absl::Status StorePositions(Connection& connection, int64_t run,
                            const std::vector<RunPosition>& positions) {
  return Insert(connection, "run_positions", run, positions);
}

absl::Status KeepUpload(Connection& connection, int64_t run) {
  return connection.Execute(R"sql(
      INSERT INTO run_positions
      SELECT $1, ordinal, line, file, label, rule_set, fen, steps, operations, warnings, error
      FROM upload)sql",
                            {run});
}

absl::StatusOr<int64_t> CountPositions(Connection& connection, int64_t run) {
  return connection.SelectOne<int64_t>(
      "SELECT max(ordinal) + 1 FROM run_positions WHERE run_id = $1", {run});
}

absl::StatusOr<std::vector<RunPosition>> ReadPositions(Connection& connection, int64_t run,
                                                       int64_t first, int64_t end) {
  return connection.Select<RunPosition>(R"sql(
      SELECT ordinal, line, file, label, rule_set, fen, steps, operations, warnings, error
      FROM run_positions WHERE run_id = $1 AND ordinal >= $2 AND ordinal < $3
      ORDER BY ordinal)sql",
                                        {run, first, end});
}

}  // namespace tabiya::db
