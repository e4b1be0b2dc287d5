#include "db/runs.h"

#include "base/status.h"
#include "db/changes.h"

namespace tabiya::db {
namespace {

absl::StatusOr<std::vector<Run>> SelectRuns(Connection& connection, const std::string& clauses,
                                            const std::vector<Parameter>& values) {
  return connection.Select<Run>(
      absl::StrCat("SELECT r.id, ", TimeText("r.created"), R"sql(, r.owner,
             r.kind, r.spec, r.fingerprint, r.state, r.setup_id, s.template, r.ordinals, r.planned,
             r.total, r.refused, r.done, r.failed, r.error, r.priority, r.published
      FROM runs r JOIN setups s ON s.id = r.setup_id )sql",
                   clauses),
      values);
}

absl::StatusOr<Run> SelectRun(Connection& connection, int64_t id, const std::string& locking) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<Run> runs,
                          SelectRuns(connection, "WHERE r.id = $1 " + locking, {id}));
  if (runs.empty()) return NoSuchRun(id);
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
  return connection.SelectOne<int64_t>("SELECT id FROM setups WHERE key = $1", {setup.key});
}

absl::StatusOr<std::map<int64_t, std::string>> ReadTemplates(Connection& connection,
                                                             const std::set<int64_t>& ids) {
  using Template = std::tuple<int64_t, std::string>;
  TABIYA_ASSIGN_OR_RETURN(
      auto rows,
      connection.Select<Template>(
          "SELECT id, template FROM setups WHERE id = ANY((SELECT $1::integer[])::integer[])",
          {Parameter::Column(ids, std::identity())}));
  std::map<int64_t, std::string> templates;
  for (auto& [id, job_template] : rows) templates[id] = std::move(job_template);
  return templates;
}

absl::StatusOr<int64_t> CreateRun(Connection& connection, const Run& run, const Setup& setup) {
  TABIYA_ASSIGN_OR_RETURN(const int64_t setup_id, KeepSetup(connection, setup));
  TABIYA_ASSIGN_OR_RETURN(
      const int64_t id,
      connection.SelectOne<int64_t>(R"sql(
      INSERT INTO runs (owner, kind, spec, fingerprint, setup_id, ordinals, total, refused, needs,
                        full_ordinals, full_total)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $6, $7)
      RETURNING id)sql",
                                    {run.owner, run.kind, Bytes{run.spec}, run.fingerprint,
                                     setup_id, run.ordinals, run.total, run.refused, setup.needs}));
  TABIYA_RETURN_IF_ERROR(AnnounceChange(connection));
  return id;
}

absl::Status LockOwner(Connection& connection, const std::string& owner) {
  return connection.Execute("SELECT pg_advisory_xact_lock(1, hashtext($1))", {owner});
}

absl::StatusOr<std::optional<int64_t>> ResubmitRun(Connection& connection, const std::string& owner,
                                                   const std::string& fingerprint) {
  TABIYA_RETURN_IF_ERROR(LockOwner(connection, owner));
  TABIYA_ASSIGN_OR_RETURN(const auto resumed, connection.Select<int64_t>(R"sql(
      UPDATE runs SET state = 'running', submitted = clock_timestamp(), progressed = now()
      WHERE owner = $1 AND fingerprint = $2 AND state IN ('running', 'paused')
      RETURNING id)sql",
                                                                         {owner, fingerprint}));
  if (resumed.empty()) return std::nullopt;
  TABIYA_RETURN_IF_ERROR(AnnounceChange(connection));
  return resumed[0];
}

absl::StatusOr<Run> GetRun(Connection& connection, int64_t id) {
  return SelectRun(connection, id, "");
}

absl::StatusOr<Run> LockRun(Connection& connection, int64_t id) {
  return SelectRun(connection, id, "FOR NO KEY UPDATE OF r");
}

absl::StatusOr<std::vector<Run>> ListRuns(Connection& connection, const std::string& reader,
                                          int64_t before, int64_t limit) {
  return SelectRuns(connection, R"sql(
      WHERE r.id < $1 AND ($3 IN ('', r.owner) OR r.published) ORDER BY r.id DESC LIMIT $2)sql",
                    {before, limit, reader});
}

absl::StatusOr<std::vector<Contender>> RunsForWorker(Connection& connection,
                                                     const std::vector<std::string>& offers,
                                                     int64_t only) {
  return connection.Select<Contender>(R"sql(
      SELECT id, priority, owner, CASE WHEN count(*) OVER (PARTITION BY priority) > 1 THEN
               (SELECT count(*) FROM leases WHERE NOT expired AND run_id = r.id) END
      FROM runs r WHERE state = 'running' AND (SELECT $2::bigint) IN (0, id)
                    AND needs <@ (SELECT $1::text[]))sql",
                                      {offers, only});
}

absl::StatusOr<std::vector<Run>> RunsShortOfJobs(Connection& connection, int64_t waiting) {
  return SelectRuns(connection, R"sql(
      WHERE r.state = 'running' AND r.planned < r.ordinals
        AND EXISTS (SELECT FROM run_jobs WHERE run_id = r.id OFFSET 0)
        AND r.planned - r.done - r.failed - r.refused
            < $1 + (SELECT coalesce(sum(cardinality(job_keys)), 0) FROM leases
                    WHERE NOT expired AND run_id = r.id))sql",
                    {waiting});
}

absl::Status SetRunState(Connection& connection, int64_t id, const std::string& state) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      "UPDATE runs SET state = $2, progressed = now() WHERE id = $1", {id, state}));
  return AnnounceChange(connection);
}

absl::Status SetPriority(Connection& connection, int64_t id, int priority) {
  return connection.Execute("UPDATE runs SET priority = $2 WHERE id = $1", {id, priority});
}

absl::Status SetPublished(Connection& connection, int64_t id, bool published) {
  return connection.Execute("UPDATE runs SET published = $2 WHERE id = $1", {id, int{published}});
}

absl::Status ReopenRun(Connection& connection, int64_t id) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(R"sql(
      UPDATE runs SET ordinals = full_ordinals, total = greatest(full_total, done), failed = 0,
                      state = CASE WHEN state IN ('done', 'failed') THEN 'running' ELSE state END,
                      error = '', progressed = now()
      WHERE id = $1)sql",
                                            {id}));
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
  TABIYA_ASSIGN_OR_RETURN(const bool finished, connection.Exists(R"sql(
      UPDATE runs SET state = CASE WHEN failed > 0 THEN 'failed' ELSE 'done' END
      WHERE id = ANY($1) AND state IN ('running', 'paused', 'failed')
        AND planned = ordinals AND done + failed = total
      RETURNING id)sql",
                                                                 {ids}));
  return finished ? AnnounceChange(connection) : absl::OkStatus();
}

}  // namespace tabiya::db
