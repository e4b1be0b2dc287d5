#include "db/rewinding.h"

#include "base/status.h"

namespace tabiya::db {
namespace {

absl::Status Reopen(Connection& connection, int64_t run, int64_t first) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(R"sql(
      WITH jobs AS (DELETE FROM queue WHERE run_id = $1),
           links AS (DELETE FROM run_jobs WHERE run_id = $1 AND ordinal >= $2),
           uses AS (DELETE FROM run_uses WHERE run_id = $1 AND ordinal >= $2),
           states AS (DELETE FROM checkpoints WHERE run_id = $1 AND ordinal >= $2),
           answers AS (DELETE FROM inquiries WHERE run_id = $1 AND ordinal >= $2)
      UPDATE runs SET planned = least(planned, $2), done = 0 WHERE id = $1)sql",
                                            {run, first}));
  return ReopenRun(connection, run);
}

absl::Status CountRecords(Connection& connection, int64_t run) {
  return connection.Execute(R"sql(
      UPDATE runs SET done = (
        SELECT count(*) FROM run_jobs j WHERE run_id = $1
          AND EXISTS (SELECT FROM stored_jobs s WHERE s.job_key = j.job_key OFFSET 0))
      WHERE id = $1)sql",
                            {run});
}

}  // namespace

absl::Status RewindRecords(Connection& connection, const Run& run, int64_t first, int64_t round) {
  if (run.state != "cancelled") {
    TABIYA_ASSIGN_OR_RETURN(
        const int64_t open,
        connection.SelectOne<int64_t>("SELECT least(min(ordinal), $2) FROM queue WHERE run_id = $1",
                                      {run.id, first}));
    TABIYA_RETURN_IF_ERROR(Reopen(connection, run.id, open / round * round));
  }
  return CountRecords(connection, run.id);
}

absl::Status RewindInquiries(Connection& connection, int64_t run, int64_t first) {
  TABIYA_RETURN_IF_ERROR(Reopen(connection, run, first));
  return connection.Execute(R"sql(
      UPDATE runs SET (done, failed) = (
        SELECT coalesce(sum(counts) FILTER (WHERE NOT i.failed), 0),
               coalesce(sum(counts) FILTER (WHERE i.failed), 0)
        FROM inquiries i WHERE run_id = $1)
      WHERE id = $1)sql",
                            {run});
}

absl::Status RewindToStart(Connection& connection, const Run& run) {
  const bool cut_short = run.state == "cancelled" || run.state == "failed";
  TABIYA_RETURN_IF_ERROR(Reopen(connection, run.id, 0));
  if (run.state == "done") return absl::OkStatus();
  return connection.Execute(
      "UPDATE runs SET ordinals = $2, state = $3 WHERE id = $1",
      {run.id, cut_short ? run.planned : run.ordinals, cut_short ? "running" : run.state});
}

}  // namespace tabiya::db
