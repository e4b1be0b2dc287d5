#include "db/workers.h"

#include "base/status.h"

namespace tabiya::db {
namespace {

constexpr const char* kColumns =
    " id, name, party, array_to_string(engines, chr(10)), threads, only_run, reported, "
    "standing <> 'good', reason ";

absl::Status NotJoined() { return absl::NotFoundError("this worker has not joined"); }

}  // namespace

absl::StatusOr<int64_t> AddWorker(Connection& connection, const Worker& worker) {
  return connection.SelectOne<int64_t>(R"sql(
      INSERT INTO workers (name, party, engines, threads, seen, standing, reason)
      SELECT $1, $2, $3, $4, now(), CASE WHEN count(*) > 0 THEN 'quarantined' ELSE 'good' END,
             coalesce(min(reason), '')
      FROM workers WHERE standing <> 'good' AND name = $1 AND party = $2
      RETURNING id)sql",
                                       {worker.name, worker.party, worker.offers, worker.threads});
}

absl::StatusOr<Worker> SeeWorker(Connection& connection, int64_t worker, const std::string& party,
                                 std::optional<int64_t> only_run) {
  // Most calls write nothing, and none waits for the disk.
  absl::StatusOr<Worker> seen = connection.SelectOne<Worker>(
      absl::StrCat(R"sql(
      WITH seen AS (
        UPDATE workers SET seen = now(), only_run = coalesce(nullif($3::bigint, -1), only_run)
        WHERE id = $1::bigint AND party = $2 AND seen IS NOT NULL
          AND (seen < now() - interval '8 seconds' OR $3::bigint NOT IN (-1, only_run)))
      SELECT)sql",
                   kColumns, R"sql(, set_config('synchronous_commit', 'off', true)
      FROM workers WHERE id = $1::bigint AND party = $2)sql"),
      {worker, party, only_run.value_or(-1)}, NotJoined());
  // The statement reads the row as it was before.
  if (seen.ok() && only_run) seen->only_run = *only_run;
  return seen;
}

absl::StatusOr<Worker> CountReport(Connection& connection, int64_t worker, const std::string& party,
                                   int64_t results) {
  return connection.SelectOne<Worker>(absl::StrCat(R"sql(
      UPDATE workers SET reported = reported + $3 WHERE id = $1::bigint AND party = $2
      RETURNING)sql",
                                                   kColumns),
                                      {worker, party, results}, NotJoined());
}

absl::Status SeeWorkerOff(Connection& connection, int64_t worker) {
  return connection.Execute("UPDATE workers SET seen = NULL WHERE id = $1::bigint", {worker});
}

absl::StatusOr<std::vector<std::string>> ListOffers(Connection& connection) {
  return connection.Select<std::string>(
      "SELECT DISTINCT unnest(engines) FROM live_workers ORDER BY 1");
}

absl::StatusOr<std::vector<std::string>> UnmetNeeds(Connection& connection, int64_t run) {
  return connection.Select<std::string>(R"sql(
      SELECT unnest(needs) FROM runs
      WHERE id = $1 AND NOT EXISTS (SELECT FROM live_workers WHERE needs <@ engines))sql",
                                        {run});
}

absl::Status KeepSignature(Connection& connection, const std::string& engine, uint64_t signature) {
  return connection.Execute("INSERT INTO signatures VALUES ($1, $2) ON CONFLICT DO NOTHING",
                            {engine, signature});
}

absl::StatusOr<std::optional<uint64_t>> FindSignature(Connection& connection,
                                                      const std::string& engine) {
  TABIYA_ASSIGN_OR_RETURN(
      const auto rows,
      connection.Select<uint64_t>("SELECT signature FROM signatures WHERE engine = $1", {engine}));
  return rows.empty() ? std::nullopt : std::optional(rows[0]);
}

absl::StatusOr<std::vector<ListedWorker>> ListWorkers(Connection& connection,
                                                      const WorkerQuery& query) {
  TABIYA_RETURN_IF_ERROR(AllowScans(connection));
  return connection.Select<ListedWorker>(
      absl::StrCat(R"sql(
      WITH held AS MATERIALIZED (
        SELECT worker_id, array_agg(DISTINCT run_id) AS runs, sum(cardinality(job_keys)) AS jobs
        FROM leases WHERE NOT expired AND expires > now() GROUP BY worker_id
      ), running AS MATERIALIZED (SELECT id AS run_id, needs FROM runs WHERE state = 'running')
      SELECT)sql",
                   kColumns, ", ", TimeText("joined"), R"sql(, id IN (SELECT id FROM live_workers),
             runs, jobs, (SELECT count(*) FROM running),
             (SELECT count(*) FROM running WHERE needs <@ engines AND only_run IN (0, run_id)),
             passed, failed
      FROM workers LEFT JOIN held ON held.worker_id = id
                   LEFT JOIN audit_counts c ON c.worker_id = id
      WHERE id < $3::bigint
        AND CASE WHEN cardinality($1::bigint[]) > 0 THEN id = ANY($1::bigint[])
                 ELSE $2 OR standing <> 'good' OR id IN (SELECT id FROM live_workers) END
      ORDER BY id DESC LIMIT $4)sql"),
      {query.ids, int{query.all}, query.before, query.limit});
}

}  // namespace tabiya::db
