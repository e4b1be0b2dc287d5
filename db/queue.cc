#include "db/queue.h"

#include <algorithm>

#include "base/status.h"
#include "db/changes.h"
#include "db/runs.h"

namespace tabiya::db {
namespace {

// Always runs first and by id, so that transactions do not deadlock.
absl::StatusOr<std::vector<int64_t>> LockRunsWaitingFor(Connection& connection,
                                                        const std::vector<std::string>& keys) {
  return connection.Select<int64_t>(R"sql(
      SELECT id FROM runs
      WHERE id = ANY(ARRAY(SELECT DISTINCT run_id FROM queue WHERE job_key = ANY($1)))
      ORDER BY id FOR NO KEY UPDATE)sql",
                                    {keys});
}

}  // namespace

absl::Status Enqueue(Connection& connection, int64_t run, const std::vector<PlannedJob>& jobs,
                     int64_t planned) {
  const auto column = [&](auto member) { return Parameter::Column(jobs, member); };
  TABIYA_RETURN_IF_ERROR(
      connection.Execute(R"sql(
      WITH job AS MATERIALIZED (
        SELECT j.*,
               EXISTS (SELECT FROM stored_jobs s WHERE s.job_key = j.job_key OFFSET 0) AS stored,
               EXISTS (SELECT FROM queue q WHERE q.job_key = j.job_key AND q.run_id = $1
                                             AND q.error IS NOT NULL OFFSET 0) AS given_up
        FROM unnest($2::bigint[], $3::uuid[], $4::smallint[], $5::bytea[])
             AS j (ordinal, job_key, symmetry, input)
      ), linked AS (
        INSERT INTO run_jobs SELECT $1, ordinal, job_key, symmetry FROM job
      ), queued AS (
        INSERT INTO queue (job_key, run_id, ordinal, records, input, setup_id)
        SELECT job_key, $1, min(ordinal), count(*), input, (SELECT setup_id FROM runs WHERE id = $1)
        FROM job WHERE NOT stored
        GROUP BY job_key, input ORDER BY min(ordinal)
        ON CONFLICT (job_key, run_id) DO UPDATE SET records = queue.records + excluded.records
      )
      UPDATE runs SET planned = $6,
                      done = done + (SELECT count(*) FROM job WHERE stored),
                      failed = failed + (SELECT count(*) FROM job WHERE given_up AND NOT stored)
      WHERE id = $1)sql",
                         {run, column(&PlannedJob::ordinal), column(&PlannedJob::key),
                          column(&PlannedJob::symmetry), column(&PlannedJob::input), planned}));
  TABIYA_RETURN_IF_ERROR(FinishRuns(connection, {run}));
  return AnnounceChange(connection);
}

absl::StatusOr<Queued> EnqueueForInquiry(Connection& connection, int64_t run, int64_t setup,
                                         const std::vector<PlannedJob>& jobs) {
  const auto column = [&](auto member) { return Parameter::Column(jobs, member); };
  TABIYA_ASSIGN_OR_RETURN(const auto given_up,
                          connection.Select<std::string>(R"sql(
      SELECT error FROM queue WHERE job_key = ANY($2) AND run_id = $1 AND error IS NOT NULL)sql",
                                                         {run, column(&PlannedJob::key)}));
  if (!given_up.empty()) return Queued{.given_up = given_up[0]};
  TABIYA_ASSIGN_OR_RETURN(
      const std::vector<std::string> queued,
      connection.Select<std::string>(R"sql(
      INSERT INTO queue (run_id, setup_id, records, ordinal, job_key, input)
      SELECT $1, $2, 0, * FROM unnest($3::bigint[], $4::uuid[], $5::bytea[])
      ON CONFLICT DO NOTHING RETURNING job_key)sql",
                                     {run, setup, column(&PlannedJob::ordinal),
                                      column(&PlannedJob::key), column(&PlannedJob::input)}));
  if (queued.empty()) return Queued();
  TABIYA_RETURN_IF_ERROR(connection.Execute("INSERT INTO run_uses VALUES ($1, $2, $3, NULL)",
                                            {run, jobs[0].ordinal, queued}));
  TABIYA_RETURN_IF_ERROR(AnnounceChange(connection));
  return Queued{std::ssize(queued)};
}

absl::Status NoteUses(Connection& connection, int64_t run, int64_t ordinal,
                      const std::vector<std::string>& keys) {
  if (keys.empty()) return absl::OkStatus();
  return connection.Execute("INSERT INTO run_uses VALUES ($1, $2, $3)", {run, ordinal, keys});
}

absl::StatusOr<bool> HasWaitingJobs(Connection& connection, int64_t run) {
  return connection.Exists(R"sql(
      SELECT FROM queue WHERE run_id = $1 AND lease IS NULL AND error IS NULL LIMIT 1)sql",
                           {run});
}

absl::StatusOr<bool> InquiryHasJobs(Connection& connection, int64_t run, int64_t ordinal) {
  return connection.Exists(R"sql(
      SELECT FROM queue WHERE run_id = $1 AND ordinal = $2 AND records = 0 AND error IS NULL
      LIMIT 1)sql",
                           {run, ordinal});
}

absl::StatusOr<bool> HasJobsBefore(Connection& connection, int64_t run, int64_t ordinal) {
  return connection.Exists("SELECT FROM queue WHERE run_id = $1 AND ordinal < $2 LIMIT 1",
                           {run, ordinal});
}

absl::Status CompleteJobs(Connection& connection, const std::vector<std::string>& keys,
                          const std::vector<std::string>& fresh) {
  if (keys.empty()) return absl::OkStatus();
  TABIYA_RETURN_IF_ERROR(LockRunsWaitingFor(connection, keys).status());
  struct Counted {
    bool for_inquiries;
    bool complete;
    int64_t id;
    bool all_wanted;
  };
  TABIYA_ASSIGN_OR_RETURN(const auto runs, connection.Select<Counted>(R"sql(
      WITH gone AS (DELETE FROM queue WHERE job_key = ANY($1) RETURNING job_key, run_id, records, error)
      UPDATE runs SET done = done + sums.records, failed = failed - sums.given_up,
                      progressed = now()
      FROM (SELECT run_id, sum(records) AS records, sum(records * (error IS NOT NULL)::int) AS given_up
            FROM gone GROUP BY run_id) sums
      WHERE id = sums.run_id RETURNING sums.records = 0, done + failed = total, id,
        NOT EXISTS (SELECT unnest($2::uuid[]) EXCEPT SELECT job_key FROM gone))sql",
                                                                      {keys, fresh}));
  // Or a run that has just been cancelled would have more results than it has counted.
  if (!fresh.empty() && (runs.empty() || !runs[0].all_wanted))
    return absl::AbortedError("a job is no longer wanted");
  for (const Counted& run : runs) {
    if (run.complete) TABIYA_RETURN_IF_ERROR(FinishRuns(connection, {run.id}));
  }
  // An inquiry may now know its next jobs.
  return std::ranges::any_of(runs, &Counted::for_inquiries) ? AnnounceChange(connection)
                                                            : absl::OkStatus();
}

absl::Status CompleteStoredJobs(Connection& connection, const std::vector<std::string>& keys) {
  TABIYA_RETURN_IF_ERROR(LockRunsWaitingFor(connection, keys).status());
  TABIYA_ASSIGN_OR_RETURN(const auto stored,
                          connection.Select<std::string>(
                              "SELECT job_key FROM stored_jobs WHERE job_key = ANY($1)", {keys}));
  return CompleteJobs(connection, stored);
}

absl::Status FailJob(Connection& connection, const Failure& failure) {
  TABIYA_ASSIGN_OR_RETURN(const std::vector<int64_t> runs,
                          LockRunsWaitingFor(connection, {failure.key}));
  TABIYA_RETURN_IF_ERROR(connection.Execute(R"sql(
      WITH job AS (
        UPDATE queue SET lease = NULL, failed_by = failed_by || $5::integer,
                         error = CASE WHEN cardinality(failed_by) + 1 >= $4 THEN $3 END
        WHERE job_key = $2 AND lease = $1 RETURNING run_id, records, error)
      UPDATE runs SET failed = failed + job.records, error = job.error
      FROM job WHERE id = job.run_id AND job.error IS NOT NULL)sql",
                                            {failure.lease, failure.key, failure.error,
                                             failure.last ? 1 : kMaxFailures, failure.worker}));
  TABIYA_RETURN_IF_ERROR(FinishRuns(connection, runs));
  return AnnounceChange(connection);
}

absl::Status DropJobs(Connection& connection, int64_t run) {
  return connection.Execute("DELETE FROM queue WHERE run_id = $1 AND error IS NULL", {run});
}

absl::Status RetryJobs(Connection& connection, int64_t run) {
  return connection.Execute(R"sql(
      UPDATE queue SET error = NULL, failed_by = '{}', losses = 0
      WHERE run_id = $1 AND error IS NOT NULL)sql",
                            {run});
}

absl::Status VacuumQueue(Connection& connection, const std::string& more_tables) {
  return Vacuum(connection, "queue, leases, audits, checkpoints" + more_tables);
}

}  // namespace tabiya::db
