#include "db/leases.h"

#include "db/changes.h"
#include "engine/status.h"

namespace tabiya::db {
namespace {

// With the jobs' templates and one last job, a lease must fit in a message.
constexpr int64_t kMostInputBytes = 1 << 20;

// Ends the live leases that meet `condition`.
absl::Status EndLeases(Connection& connection, const std::string& condition,
                       const std::vector<Parameter>& values) {
  TABIYA_ASSIGN_OR_RETURN(const Rows returned, connection.Query(R"sql(
      WITH ended AS (
        UPDATE leases SET expired = true
        WHERE token = ANY(ARRAY(SELECT token FROM leases WHERE NOT expired AND )sql" +
                                                                    condition + R"sql(
                                FOR UPDATE SKIP LOCKED))
        RETURNING token, job_keys)
      UPDATE queue SET lease = NULL FROM ended
      WHERE job_key = ANY(ended.job_keys) AND lease = ended.token RETURNING run_id)sql",
                                                                values));
  return returned.empty() ? absl::OkStatus() : AnnounceChange(connection);
}

}  // namespace

absl::StatusOr<Lease> ClaimJobs(Connection& connection, int64_t run, int64_t worker, int64_t count,
                                std::chrono::milliseconds term) {
  Lease lease;
  // OFFSET 0 keeps each EXISTS a probe of an index.
  TABIYA_ASSIGN_OR_RETURN(
      lease.jobs,
      connection.Select(R"sql(
      WITH waiting AS MATERIALIZED (
        SELECT job_key, ordinal, input, setup_id FROM queue q
        WHERE run_id = $1 AND lease IS NULL AND error IS NULL
          AND NOT EXISTS (SELECT FROM queue o
                          WHERE o.job_key = q.job_key AND o.lease IS NOT NULL OFFSET 0)
        ORDER BY ordinal LIMIT $3 FOR UPDATE SKIP LOCKED
      ), picked AS MATERIALIZED (
        SELECT * FROM (SELECT *, sum(length(input)) OVER (ORDER BY ordinal) AS bytes FROM waiting) w
        WHERE bytes - length(input) < $5
      ), new_lease AS (
        INSERT INTO leases (token, run_id, worker_id, expires, job_keys)
        SELECT gen_random_uuid(), $1, $2, clock_timestamp() + $4 * interval '1 ms', array_agg(job_key)
        FROM picked HAVING count(*) > 0 RETURNING token, job_keys
      ), marked AS (
        UPDATE queue SET lease = token FROM new_lease
        WHERE job_key = ANY(ARRAY(SELECT job_key FROM picked)) AND run_id = $1
      )
      SELECT token, job_key, (SELECT template FROM setups WHERE id = setup_id) || input,
             EXISTS (SELECT FROM stored_jobs s WHERE s.job_key = picked.job_key OFFSET 0)
      FROM picked, new_lease ORDER BY ordinal)sql",
                        {run, worker, count, term.count(), kMostInputBytes}, [&](Row& row) {
                          lease.token = row.Text();
                          return ClaimedJob{row.Text(), row.Binary(), row.Boolean()};
                        }));
  return lease;
}

absl::StatusOr<std::vector<std::string>> RenewLeases(Connection& connection, int64_t worker,
                                                     const std::vector<std::string>& tokens,
                                                     std::chrono::milliseconds term) {
  return connection.Select(R"sql(
      WITH renewed AS (
        UPDATE leases SET expires = clock_timestamp() + $3 * interval '1 ms'
        WHERE token = ANY($2::uuid[]) AND worker_id = $1::bigint RETURNING token, run_id)
      SELECT unnest($2::uuid[])
      EXCEPT SELECT token FROM renewed JOIN runs ON id = run_id WHERE state <> 'cancelled')sql",
                           {worker, tokens, term.count()}, &Row::Text);
}

absl::Status ReleaseLeases(Connection& connection, int64_t worker,
                           const std::vector<std::string>& tokens) {
  return EndLeases(connection, "token = ANY($2) AND worker_id = $1::bigint", {worker, tokens});
}

absl::Status ExpireLeases(Connection& connection) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      "DELETE FROM leases WHERE expired AND expires < now() - interval '7 days'"));
  return EndLeases(connection, "expires < now()", {});
}

absl::StatusOr<std::vector<GivenJob>> FindGivenJobs(Connection& connection, int64_t worker,
                                                    const std::vector<std::string>& tokens,
                                                    const std::vector<std::string>& keys) {
  return connection.Select(R"sql(
      SELECT asked.place - 1, wanted.setup_id, wanted.job
      FROM unnest($2::uuid[], $3::uuid[]) WITH ORDINALITY AS asked (token, job_key, place),
      LATERAL (SELECT q.setup_id, s.template || q.input AS job
               FROM queue q JOIN setups s ON s.id = q.setup_id
               WHERE q.job_key = asked.job_key LIMIT 1) wanted
      WHERE (asked.token, asked.job_key) IN (SELECT token, unnest(job_keys) FROM leases
                                             WHERE token = ANY($2) AND worker_id = $1::bigint) IS TRUE
      ORDER BY asked.job_key, asked.place)sql",
                           {worker, tokens, keys}, [](Row& row) {
                             return GivenJob{row.Integer(), row.Integer(), row.Binary()};
                           });
}

absl::Status CloseLeases(Connection& connection, const std::vector<std::string>& tokens) {
  return connection.Execute(R"sql(
      DELETE FROM leases l WHERE token = ANY($1)
        AND NOT EXISTS (SELECT FROM queue WHERE job_key = ANY(l.job_keys) OFFSET 0))sql",
                            {tokens});
}

}  // namespace tabiya::db
