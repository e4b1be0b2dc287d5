#include "db/quarantine.h"

#include "base/status.h"
#include "db/changes.h"
#include "db/leases.h"

namespace tabiya::db {
namespace {

absl::Status Bar(Connection& connection, const std::vector<int64_t>& workers) {
  // This waits for their reports in flight, which go on to lock runs.
  TABIYA_RETURN_IF_ERROR(connection.Execute(R"sql(
      UPDATE workers SET standing = 'quarantined', reason = coalesce(nullif(reason, ''), 'an admin chose so')
      WHERE id = ANY($1::bigint[]))sql",
                                            {workers}));
  TABIYA_RETURN_IF_ERROR(connection.Execute("LOCK TABLE runs IN EXCLUSIVE MODE"));
  TABIYA_RETURN_IF_ERROR(ReleaseWorkers(connection, workers));
  return connection.Execute(R"sql(
      WITH forgotten AS (DELETE FROM leases WHERE worker_id = ANY($1::integer[]) AND expired),
           moot AS (DELETE FROM audits WHERE voters[1] = ANY($1::integer[]))
      UPDATE audits SET voters = voters[1:1], votes = votes[1:1]
      WHERE voters && $1::integer[] AND voters[1] <> ALL($1::integer[]))sql",
                            {workers});
}

}  // namespace

absl::StatusOr<std::vector<int64_t>> FindWorkers(Connection& connection, int64_t id,
                                                 const std::string& name,
                                                 const std::string& party) {
  return connection.Select<int64_t>(R"sql(
      SELECT id FROM workers WHERE id = $1::bigint OR name = nullif($2, '') OR party = $3
      ORDER BY id)sql",
                                    {id, name, party});
}

absl::StatusOr<std::vector<int64_t>> ConvictedWorkers(Connection& connection) {
  return connection.Select<int64_t>(
      "SELECT id FROM workers WHERE standing <> 'good' AND standing = 'convicted'");
}

absl::Status RestoreWorkers(Connection& connection, const std::vector<int64_t>& workers) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(R"sql(
      UPDATE workers SET standing = 'good', reason = ''
      WHERE standing = 'quarantined'
        AND (name, party) IN (SELECT name, party FROM workers WHERE id = ANY($1::bigint[])))sql",
                                            {workers}));
  return AnnounceChange(connection);
}

absl::StatusOr<Withdrawn> WithdrawWorkers(Connection& connection,
                                          const std::vector<int64_t>& workers) {
  TABIYA_RETURN_IF_ERROR(AllowScans(connection));
  TABIYA_RETURN_IF_ERROR(Bar(connection, workers));
  TABIYA_RETURN_IF_ERROR(
      connection.Execute("CREATE TEMPORARY TABLE withdrawn (job_key uuid) ON COMMIT DROP"));
  TABIYA_ASSIGN_OR_RETURN(const int64_t count, connection.SelectOne<int64_t>(R"sql(
      WITH searches AS (DELETE FROM evaluations WHERE worker_id = ANY($1::integer[]) RETURNING job_key),
           played AS (DELETE FROM games WHERE worker_id = ANY($1::integer[]) RETURNING job_key),
           noted AS (INSERT INTO withdrawn TABLE searches UNION ALL TABLE played RETURNING job_key)
      SELECT count(*) FROM noted)sql",
                                                                             {workers}));
  TABIYA_RETURN_IF_ERROR(connection.Execute("ANALYZE withdrawn"));
  Withdrawn withdrawn{.results = count};
  TABIYA_ASSIGN_OR_RETURN(withdrawn.taints, connection.Select<Withdrawn::Taint>(R"sql(
      SELECT run_id, min(ordinal) FROM used_jobs JOIN withdrawn USING (job_key)
      GROUP BY run_id ORDER BY run_id)sql"));
  TABIYA_ASSIGN_OR_RETURN(withdrawn.failed_runs, connection.Select<int64_t>(R"sql(
      SELECT DISTINCT run_id FROM queue WHERE error IS NOT NULL AND failed_by && $1::integer[]
      ORDER BY 1)sql",
                                                                            {workers}));

  return withdrawn;
}

}  // namespace tabiya::db
