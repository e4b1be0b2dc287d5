#include "db/deletion.h"

#include "engine/status.h"

namespace tabiya::db {

absl::StatusOr<Removal> PlanRemoval(Connection& connection, const Run& run) {
  TABIYA_RETURN_IF_ERROR(AllowScans(connection));
  TABIYA_RETURN_IF_ERROR(LockOwner(connection, run.owner));
  TABIYA_ASSIGN_OR_RETURN(
      std::vector<int64_t> others,
      connection.Select("SELECT id FROM runs WHERE owner = $1 ORDER BY id FOR NO KEY UPDATE",
                        {run.owner}, &Row::Integer));
  std::erase(others, run.id);
  TABIYA_RETURN_IF_ERROR(
      connection.Execute("CREATE TEMPORARY TABLE doomed (job_key uuid) ON COMMIT DROP"));
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      "INSERT INTO doomed SELECT DISTINCT job_key FROM used_jobs WHERE run_id = $1", {run.id}));
  TABIYA_RETURN_IF_ERROR(connection.Execute("ANALYZE doomed"));
  Removal removal;
  TABIYA_ASSIGN_OR_RETURN(removal.sharing_runs, connection.Select(R"sql(
      WITH shared AS MATERIALIZED (
        SELECT run_id, job_key FROM used_jobs JOIN doomed USING (job_key) WHERE run_id = ANY($1)
      ), spared AS (DELETE FROM doomed WHERE job_key IN (SELECT job_key FROM shared))
      SELECT DISTINCT run_id FROM shared ORDER BY 1 LIMIT 100)sql",
                                                                  {others}, &Row::Integer));
  TABIYA_ASSIGN_OR_RETURN(removal.nets, connection.Select(R"sql(
      SELECT hash FROM nets WHERE $1 = ANY(run_ids)
      UNION SELECT hash FROM promotions WHERE run_id = $1 ORDER BY 1)sql",
                                                          {run.id}, &Row::Text));
  TABIYA_ASSIGN_OR_RETURN(Rows sums, connection.Query(R"sql(
      SELECT sum(results), sum(bytes) FROM (
        SELECT 1, pg_column_size(e.*) FROM evaluations e JOIN doomed USING (job_key)
        UNION ALL SELECT 1, pg_column_size(g.*) FROM games g JOIN doomed USING (job_key)
        UNION ALL SELECT 0, pg_column_size(p.*) FROM run_positions p WHERE run_id = $1
        UNION ALL SELECT 0, pg_column_size(j.*) FROM run_jobs j WHERE run_id = $1
        UNION ALL SELECT 0, pg_column_size(u.*) FROM run_uses u WHERE run_id = $1
        UNION ALL SELECT 0, pg_column_size(i.*) FROM inquiries i WHERE run_id = $1
      ) sizes (results, bytes))sql",
                                                      {run.id}));
  removal.results = sums[0].Integer();
  removal.bytes = sums[0].Integer();
  return removal;
}

absl::Status RemoveRun(Connection& connection, int64_t run) {
  return connection.Execute(R"sql(
      WITH searches AS (DELETE FROM evaluations WHERE job_key IN (TABLE doomed)),
           played AS (DELETE FROM games WHERE job_key IN (TABLE doomed)),
           checks AS (DELETE FROM audits WHERE run_id = $1 OR job_key IN (TABLE doomed)),
           positions AS (DELETE FROM run_positions WHERE run_id = $1),
           links AS (DELETE FROM run_jobs WHERE run_id = $1),
           uses AS (DELETE FROM run_uses WHERE run_id = $1),
           answers AS (DELETE FROM inquiries WHERE run_id = $1),
           jobs AS (DELETE FROM queue WHERE run_id = $1),
           held AS (DELETE FROM leases WHERE run_id = $1)
      DELETE FROM runs WHERE id = $1)sql",
                            {run});
}

absl::Status ReclaimRoom(Connection& connection) {
  return connection.Execute("VACUUM (SKIP_LOCKED) evaluations, games, run_positions, run_jobs, "
                            "run_uses, inquiries, proposals");
}

}  // namespace tabiya::db
