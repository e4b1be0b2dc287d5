#include "db/leases.h"

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "db/changes.h"

namespace tabiya::db {
namespace {

constexpr int64_t kMaxBlockBytes = 16 << 20;

// Ends the live leases that meet `condition`, and returns how many jobs went back to the queue.
// `losses` is SQL for what that adds to each job's count.
absl::StatusOr<int64_t> EndLeases(Connection& connection, const char* condition, const char* losses,
                                  const std::vector<Parameter>& values) {
  TABIYA_ASSIGN_OR_RETURN(const auto returned,
                          connection.Select<int64_t>(absl::StrCat(R"sql(
      WITH ended AS (
        UPDATE leases SET expired = true
        WHERE token = ANY(ARRAY(SELECT token FROM leases WHERE NOT expired AND )sql",
                                                                  condition, R"sql(
                                FOR UPDATE SKIP LOCKED))
        RETURNING token, job_keys, )sql",
                                                                  losses, R"sql( AS lost
      ), audits_back AS (
        UPDATE audits SET lease = NULL, misses = misses + lost FROM ended
        WHERE job_key = ANY(ended.job_keys) AND lease = ended.token)
      UPDATE queue SET lease = NULL, losses = losses + lost FROM ended
      WHERE job_key = ANY(ended.job_keys) AND lease = ended.token RETURNING run_id)sql"),
                                                     values));
  if (!returned.empty()) TABIYA_RETURN_IF_ERROR(AnnounceChange(connection));
  return std::ssize(returned);
}

}  // namespace

absl::StatusOr<std::vector<WaitingJob>> ClaimJobs(Connection& connection, int64_t run,
                                                  const std::vector<int64_t>& workers,
                                                  int64_t count) {
  // OFFSET 0 keeps each EXISTS a probe of an index.
  return connection.Select<WaitingJob>(R"sql(
      SELECT job_key, setup_id, input, not_for,
             EXISTS (SELECT FROM stored_jobs s WHERE s.job_key = counted.job_key OFFSET 0), losses
      FROM (
        SELECT *, sum(length(input)) OVER (ORDER BY ordinal ROWS UNBOUNDED PRECEDING) AS bytes FROM (
          SELECT job_key, ordinal, input, setup_id, losses, not_for
          FROM queue q, LATERAL (SELECT CASE WHEN cardinality(failed_by) > 0 AND EXISTS (
                   SELECT FROM live_workers w, runs r
                   WHERE r.id = q.run_id AND r.needs <@ w.engines AND w.only_run IN (0, r.id)
                     AND w.id <> ALL(failed_by) OFFSET 0) THEN failed_by ELSE '{}' END) t (not_for)
          WHERE run_id = (SELECT $1::bigint) AND lease IS NULL AND error IS NULL
            AND NOT EXISTS (SELECT FROM queue o
                            WHERE o.job_key = q.job_key AND o.lease IS NOT NULL OFFSET 0)
            AND (cardinality(failed_by) = 0 OR NOT not_for @> (SELECT $2::integer[]))
          ORDER BY ordinal LIMIT (SELECT $3::bigint) FOR UPDATE OF q SKIP LOCKED) waiting) counted
      WHERE bytes <= (SELECT $4::bigint) ORDER BY ordinal)sql",
                                       {run, workers, count, kMaxBlockBytes});
}

// Here and in RenewLeases, each row finds its new value in a map. A join that was planned while the
// table was small would read all of it for each batch.
absl::Status OpenLeases(Connection& connection, const std::vector<Lease>& leases,
                        std::chrono::milliseconds term) {
  if (leases.empty()) return absl::OkStatus();
  const auto column = [&](auto member) { return Parameter::Column(leases, member); };
  return connection.Execute(
      absl::StrCat(
          R"sql(
      WITH opened AS (
        INSERT INTO leases (token, run_id, worker_id, expires, job_keys)
        SELECT token, $1, worker, clock_timestamp() + $2 * interval '1 ms', keys::uuid[]
        FROM unnest($3::uuid[], $4::integer[], $5::text[]) AS given (token, worker, keys),
             set_config('synchronous_commit', 'off', true)
        RETURNING token, job_keys)
      UPDATE )sql",
          leases[0].run == 0 ? "audits" : "queue",
          R"sql( SET lease = ((SELECT jsonb_object_agg(key, token) FROM opened, unnest(job_keys) key) ->> job_key::text)::uuid
      WHERE job_key = ANY(ARRAY(SELECT unnest(job_keys) FROM opened)))sql",
          leases[0].run == 0 ? "" : " AND run_id + 0 = $1"),
      {leases[0].run, term.count(), column(&Lease::token), column(&Lease::worker),
       column([](const Lease& lease) { return "{" + absl::StrJoin(lease.keys, ",") + "}"; })});
}

absl::StatusOr<std::vector<Lease>> FindLeases(Connection& connection,
                                              const std::vector<std::string>& tokens) {
  return connection.Select<Lease>(R"sql(
      SELECT token, worker_id, run_id, array_to_string(job_keys, chr(10)) FROM leases
      WHERE token = ANY((SELECT $1::uuid[])::uuid[]))sql",
                                  {tokens});
}

// A lease that is locked is being ended, or is renewed at the next try.
absl::StatusOr<std::vector<Renewal>> RenewLeases(Connection& connection,
                                                 const std::vector<Renewal>& renewals,
                                                 std::chrono::milliseconds term) {
  const auto column = [&](auto member) { return Parameter::Column(renewals, member); };
  return connection.Select<Renewal>(R"sql(
      WITH said AS MATERIALIZED (
        SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::bigint[]) AS said (lease, worker, now_at),
                      set_config('synchronous_commit', 'off', true)
      ), risen AS MATERIALIZED (
        SELECT lease, now_at FROM said, LATERAL (
          SELECT FROM leases WHERE token = lease AND worker_id = worker AND progress < now_at
          FOR UPDATE SKIP LOCKED) free
      ), renewed AS (
        UPDATE leases SET expires = clock_timestamp() + $4 * interval '1 ms',
                          progress = ((SELECT jsonb_object_agg(lease, now_at) FROM risen) ->> token::text)::bigint
        WHERE token = ANY(ARRAY(SELECT lease FROM risen)))
      SELECT lease, worker, now_at FROM said WHERE EXISTS (
        SELECT FROM leases l WHERE token = said.lease AND worker_id = worker
          AND (EXISTS (SELECT FROM queue q WHERE job_key = ANY(l.job_keys) AND q.run_id + 0 = l.run_id OFFSET 0)
               OR EXISTS (SELECT FROM audits WHERE job_key = ANY(l.job_keys) AND l.run_id = 0 OFFSET 0)) OFFSET 0))sql",
                                    {column(&Renewal::token), column(&Renewal::worker),
                                     column(&Renewal::progress), term.count()});
}

absl::StatusOr<std::vector<std::string>> PreemptLease(Connection& connection,
                                                      const std::vector<Renewal>& held,
                                                      std::chrono::milliseconds patience) {
  using Ended = std::tuple<std::string, int64_t>;
  TABIYA_ASSIGN_OR_RETURN(
      const auto ended,
      connection.Select<Ended>(R"sql(
      WITH starved AS MATERIALIZED (
        SELECT id FROM runs waiter
        WHERE state = 'running' AND progressed < now() - $2 * interval '1 ms'
          AND EXISTS (SELECT FROM queue WHERE run_id = waiter.id AND lease IS NULL AND error IS NULL OFFSET 0)
          AND NOT EXISTS (SELECT FROM runs r JOIN leases o ON o.run_id = r.id
                          WHERE r.state = 'running' AND r.owner = waiter.owner AND NOT o.expired OFFSET 0)
      ), chosen AS MATERIALIZED (
        SELECT l.token, l.worker_id, l.created, holder.id AS holder, waiter.id AS waiter
        FROM leases l JOIN runs holder ON holder.id = l.run_id, runs waiter
        WHERE EXISTS (TABLE starved) AND waiter.id IN (TABLE starved) AND l.token = ANY($1) AND NOT l.expired
          AND waiter.owner <> holder.owner AND waiter.priority >= holder.priority
          AND waiter.progressed < now() - $2 * interval '1 ms'
          AND l.created < now() - greatest($2 * interval '1 ms', 2 * waiter.gave_way_after)
          AND EXISTS (SELECT FROM workers WHERE id = l.worker_id AND only_run = 0 AND waiter.needs <@ engines)
        ORDER BY l.created DESC LIMIT 1 FOR NO KEY UPDATE OF holder, waiter SKIP LOCKED
      ), noted AS (
        UPDATE runs SET progressed = now(),
                        gave_way_after = CASE WHEN id = holder THEN greatest(gave_way_after, now() - chosen.created)
                                              ELSE gave_way_after END
        FROM chosen WHERE id IN (holder, waiter))
      SELECT token, worker_id FROM chosen)sql",
                               {Parameter::Column(held, &Renewal::token), patience.count()}));
  std::vector<std::string> tokens;
  for (const auto& [token, worker] : ended)
    TABIYA_RETURN_IF_ERROR(ReleaseLeases(connection, worker, {tokens.emplace_back(token)}));
  return tokens;
}

absl::Status CheckNeedsFile(Connection& connection, const std::string& party,
                            const std::string& hash) {
  return connection
      .SelectOne<int64_t>(R"sql(
      SELECT r.id FROM leases l JOIN workers w ON w.id = l.worker_id
      JOIN runs r ON r.id = ANY(l.run_id || ARRAY(SELECT run_id FROM audits WHERE job_key = ANY(l.job_keys)))
      WHERE w.party = $1 AND l.expires > now() - interval '1 hour'
        AND length($2) = 64 AND position(convert_to($2, 'UTF8') IN r.spec) > 0 LIMIT 1)sql",
                          {party, hash},
                          absl::NotFoundError("no job of yours needs the file " + Quoted(hash)))
      .status();
}

absl::Status ReleaseLeases(Connection& connection, int64_t worker,
                           const std::vector<std::string>& tokens) {
  return EndLeases(connection, "token = ANY($2) AND worker_id = $1::bigint", "0", {worker, tokens})
      .status();
}

absl::Status ReleaseWorkers(Connection& connection, const std::vector<int64_t>& workers) {
  return EndLeases(connection, "worker_id = ANY($1::bigint[])", "0", {workers}).status();
}

absl::Status ReleaseJobs(Connection& connection, int64_t worker,
                         const std::vector<std::string>& tokens,
                         const std::vector<std::string>& keys) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(R"sql(
      WITH own AS (
        SELECT ARRAY(SELECT token FROM leases WHERE token = ANY($2) AND worker_id = $1::bigint) AS tokens
      ), audits_back AS (
        UPDATE audits SET lease = NULL FROM own WHERE job_key = ANY($3) AND lease = ANY(tokens))
      UPDATE queue SET lease = NULL FROM own WHERE job_key = ANY($3) AND lease = ANY(tokens))sql",
                                            {worker, tokens, keys}));
  return AnnounceChange(connection);
}

absl::StatusOr<int64_t> ExpireLeases(Connection& connection, std::chrono::milliseconds term,
                                     bool blame) {
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      "DELETE FROM leases WHERE expired AND expires < now() - interval '7 days'"));
  return EndLeases(connection, "expires < now()",
                   "($2 AND pg_postmaster_start_time() < now() - $1 * interval '2 ms')::int",
                   {term.count(), int{blame}});
}

absl::StatusOr<std::vector<WantedJob>> FindWantedJobs(Connection& connection,
                                                      const std::vector<std::string>& keys,
                                                      bool as_audits) {
  if (keys.empty()) return std::vector<WantedJob>();
  return connection.Select<WantedJob>(
      absl::StrCat("SELECT job_key, setup_id, input FROM ", as_audits ? "audits" : "queue",
                   " WHERE job_key = ANY((SELECT $1::uuid[])::uuid[])"),
      {keys});
}

absl::Status CloseLeases(Connection& connection, const std::vector<std::string>& tokens) {
  return connection.Execute(R"sql(
      DELETE FROM leases l WHERE token = ANY((SELECT $1::uuid[])::uuid[])
        AND NOT EXISTS (SELECT FROM queue WHERE job_key = ANY(l.job_keys) OFFSET 0)
        AND (run_id <> 0 OR NOT EXISTS (SELECT FROM audits
                                        WHERE job_key = ANY(l.job_keys) AND lease = l.token OFFSET 0)))sql",
                            {tokens});
}

}  // namespace tabiya::db
