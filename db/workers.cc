#include "db/workers.h"

#include "base/status.h"

namespace tabiya::db {
namespace {

constexpr const char* kColumns =
    " id, name, party, array_to_string(engines, chr(10)), threads, only_run, reported, "
    "standing <> 'good', reason ";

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

absl::StatusOr<std::vector<Worker>> ReadWorkers(Connection& connection,
                                                const std::vector<int64_t>& ids) {
  return connection.Select<Worker>(
      absl::StrCat("SELECT", kColumns,
                   "FROM workers WHERE id = ANY((SELECT $1::bigint[])::bigint[])"),
      {ids});
}

absl::StatusOr<std::vector<int64_t>> BarredAmong(Connection& connection,
                                                 const std::vector<int64_t>& ids) {
  return connection.Select<int64_t>(R"sql(
      SELECT id FROM (SELECT id FROM workers WHERE standing <> 'good' OFFSET 0) barred
      WHERE id = ANY($1::bigint[]))sql",
                                    {ids});
}

// Here and below, rows are locked in the order of their ids, so that two cannot deadlock. The maps
// are as in OpenLeases.
absl::StatusOr<std::vector<Worker>> CountReports(
    Connection& connection, const std::map<std::pair<int64_t, std::string>, int64_t>& results) {
  const auto column = [&](auto part) { return Parameter::Column(results, part); };
  return connection.Select<Worker>(absl::StrCat(R"sql(
      WITH said AS MATERIALIZED (
        SELECT jsonb_object_agg(worker || ' ' || owner, results)
        FROM unnest($1::bigint[], $2::text[], $3::bigint[]) AS said (worker, owner, results))
      UPDATE workers SET reported = reported + ((TABLE said) ->> (id || ' ' || party))::bigint
      WHERE id = ANY((SELECT $1::bigint[])::bigint[]) AND (TABLE said) ? (id || ' ' || party) RETURNING)sql",
                                                kColumns),
                                   {column([](const auto& each) { return each.first.first; }),
                                    column([](const auto& each) { return each.first.second; }),
                                    column([](const auto& each) { return each.second; })});
}

absl::Status NotePresence(Connection& connection, int64_t coordinator,
                          const std::vector<Presence>& changed) {
  const auto column = [&](auto member) { return Parameter::Column(changed, member); };
  return connection.Execute(R"sql(
      WITH said AS MATERIALIZED (
        SELECT jsonb_object_agg(worker, jsonb_build_array(has_stream, run))
        FROM unnest($2::bigint[], $3::boolean[], $4::bigint[]) AS said (worker, has_stream, run)
      ), noted AS (
        UPDATE workers SET coordinator = CASE WHEN ((TABLE said) -> id::text -> 0)::boolean THEN $1::bigint END,
                           only_run = ((TABLE said) -> id::text -> 1)::bigint, seen = now()
        WHERE id = ANY((SELECT $2::bigint[])::bigint[]) AND seen IS NOT NULL
          AND (((TABLE said) -> id::text -> 0)::boolean OR coalesce(coordinator, $1) = $1)
      ), forgotten AS (DELETE FROM coordinators WHERE seen < now() - interval '1 day' AND id <> $1)
      INSERT INTO coordinators SELECT $1, now() FROM set_config('synchronous_commit', 'off', true)
      ON CONFLICT (id) DO UPDATE SET seen = now())sql",
                            {coordinator, column(&Presence::worker),
                             column([](const Presence& each) { return int{each.has_stream}; }),
                             column(&Presence::only_run)});
}

absl::Status SeeWorkerOff(Connection& connection, int64_t worker) {
  return connection.Execute(
      "UPDATE workers SET seen = NULL, coordinator = NULL WHERE id = $1::bigint", {worker});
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
