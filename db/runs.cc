#include "db/runs.h"

#include "db/changes.h"
#include "engine/status.h"

namespace tabiya::db {
namespace {

absl::StatusOr<std::vector<Run>> SelectRuns(Connection& connection, const std::string& clauses,
                                            const std::vector<Parameter>& values) {
  return connection.Select(R"sql(
      SELECT r.id, to_char(r.created AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'), r.owner,
             r.kind, r.spec, r.fingerprint, r.state, r.setup_id, s.template, r.ordinals, r.planned,
             r.total, r.refused, r.done, r.failed, r.error
      FROM runs r JOIN setups s ON s.id = r.setup_id )sql" +
                               clauses,
                           values, [](Row& row) {
                             return Run{row.Integer(), row.Text(),    row.Text(),    row.Text(),
                                        row.Binary(),  row.Text(),    row.Text(),    row.Integer(),
                                        row.Binary(),  row.Integer(), row.Integer(), row.Integer(),
                                        row.Integer(), row.Integer(), row.Integer(), row.Text()};
                           });
}

absl::StatusOr<Run> SelectRun(Connection& connection, int64_t id, const std::string& locking) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<Run> runs,
                          SelectRuns(connection, "WHERE r.id = $1 " + locking, {id}));
  if (runs.empty()) return absl::NotFoundError(absl::StrCat("there is no run ", id));
  return std::move(runs[0]);
}

}  // namespace

absl::StatusOr<int64_t> KeepSetup(Connection& connection, const Setup& setup) {
  // An insert that conflicts would still use up an id.
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      R"sql(
      INSERT INTO setups (key, template, engine, settings)
      SELECT $1, $2, $3, $4 WHERE NOT EXISTS (SELECT FROM setups WHERE key = $1::uuid)
      ON CONFLICT DO NOTHING)sql",
      {setup.key, Bytes{setup.job_template}, setup.engine, setup.settings_json}));
  TABIYA_ASSIGN_OR_RETURN(Rows kept,
                          connection.Query("SELECT id FROM setups WHERE key = $1", {setup.key}));
  return kept[0].Integer();
}

absl::StatusOr<int64_t> CreateRun(Connection& connection, const Run& run, const Setup& setup) {
  TABIYA_ASSIGN_OR_RETURN(const int64_t setup_id, KeepSetup(connection, setup));
  TABIYA_ASSIGN_OR_RETURN(Rows created, connection.Query(R"sql(
      INSERT INTO runs (owner, kind, spec, fingerprint, setup_id, ordinals, total, refused, needs)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
      RETURNING id)sql",
                                                         {run.owner, run.kind, Bytes{run.spec},
                                                          run.fingerprint, setup_id, run.ordinals,
                                                          run.total, run.refused, setup.needs}));
  TABIYA_RETURN_IF_ERROR(AnnounceChange(connection));
  return created[0].Integer();
}

absl::StatusOr<std::optional<int64_t>> ResubmitRun(Connection& connection, const std::string& owner,
                                                   const std::string& fingerprint) {
  TABIYA_RETURN_IF_ERROR(
      connection.Execute("SELECT pg_advisory_xact_lock(1, hashtext($1))", {fingerprint}));
  TABIYA_ASSIGN_OR_RETURN(Rows resumed, connection.Query(R"sql(
      UPDATE runs SET state = 'running', submitted = clock_timestamp()
      WHERE owner = $1 AND fingerprint = $2 AND state IN ('running', 'paused')
      RETURNING id)sql",
                                                         {owner, fingerprint}));
  if (resumed.empty()) return std::nullopt;
  TABIYA_RETURN_IF_ERROR(AnnounceChange(connection));
  return resumed[0].Integer();
}

absl::StatusOr<Run> GetRun(Connection& connection, int64_t id) {
  return SelectRun(connection, id, "");
}

absl::StatusOr<Run> LockRun(Connection& connection, int64_t id) {
  return SelectRun(connection, id, "FOR NO KEY UPDATE OF r");
}

absl::StatusOr<std::vector<Run>> ListRuns(Connection& connection, int64_t before, int64_t limit) {
  return SelectRuns(connection, "WHERE r.id < $1 ORDER BY r.id DESC LIMIT $2", {before, limit});
}

absl::StatusOr<std::vector<Run>> RunsForWorker(Connection& connection, int64_t worker,
                                               int64_t only) {
  return SelectRuns(connection, R"sql(
      WHERE r.state = 'running' AND $2::bigint IN (0, r.id)
        AND r.needs <@ (SELECT engines FROM workers WHERE id = $1::bigint)
      ORDER BY (SELECT count(*) FROM leases WHERE NOT expired AND run_id = r.id), r.id)sql",
                    {worker, only});
}

absl::Status SetRunState(Connection& connection, int64_t id, const std::string& state) {
  TABIYA_RETURN_IF_ERROR(
      connection.Execute("UPDATE runs SET state = $2 WHERE id = $1", {id, state}));
  return AnnounceChange(connection);
}

absl::Status EndPlanning(Connection& connection, int64_t id) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      "UPDATE runs SET total = total - (ordinals - planned), ordinals = planned WHERE id = $1",
      {id}));
  return FinishRuns(connection, {id});
}

absl::Status SetProgress(Connection& connection, int64_t id, int64_t planned, int64_t done) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      "UPDATE runs SET planned = $2, done = $3, total = greatest(total, $3) WHERE id = $1",
      {id, planned, done}));
  return AnnounceChange(connection);
}

absl::Status EndRun(Connection& connection, int64_t id, const std::string& error) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(R"sql(
      UPDATE runs SET ordinals = planned, error = $2,
                      total = CASE WHEN $2 = '' THEN done ELSE greatest(total, done + 1) END,
                      failed = CASE WHEN $2 = '' THEN 0 ELSE greatest(total - done, 1) END
      WHERE id = $1)sql",
                                            {id, error}));
  return FinishRuns(connection, {id});
}

absl::Status FinishRuns(Connection& connection, const std::vector<int64_t>& ids) {
  TABIYA_ASSIGN_OR_RETURN(const Rows finished, connection.Query(R"sql(
      UPDATE runs SET state = CASE WHEN failed > 0 THEN 'failed' ELSE 'done' END
      WHERE id = ANY($1) AND state IN ('running', 'paused', 'failed')
        AND planned = ordinals AND done + failed = total
      RETURNING id)sql",
                                                                {ids}));
  return finished.empty() ? absl::OkStatus() : AnnounceChange(connection);
}

}  // namespace tabiya::db
