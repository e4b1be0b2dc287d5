#include "db/audits.h"

#include "base/status.h"

namespace tabiya::db {

absl::Status OpenAudits(Connection& connection, const std::vector<Audit>& audits) {
  if (audits.empty()) return absl::OkStatus();
  const auto column = [&](auto member) { return Parameter::Column(audits, member); };
  return connection.Execute(
      R"sql(
      INSERT INTO audits (job_key, run_id, setup_id, input, voters, votes)
      SELECT job_key, run_id, setup_id, input, ARRAY[worker], ARRAY[vote]
      FROM unnest($1::integer[], $2::uuid[], $3::bigint[], $4::integer[], $5::bytea[], $6::uuid[])
           AS a (worker, job_key, run_id, setup_id, input, vote)
      ON CONFLICT DO NOTHING)sql",
      {column(&Audit::worker), column(&Audit::key), column(&Audit::run), column(&Audit::setup_id),
       column(&Audit::input), column(&Audit::vote)});
}

absl::StatusOr<std::vector<WaitingAudit>> ClaimAudits(Connection& connection,
                                                      const std::vector<const Worker*>& workers,
                                                      int64_t count, const std::string& engine) {
  const auto column = [&](auto member) { return Parameter::Column(workers, member); };
  return connection.Select<WaitingAudit>(
      R"sql(
      WITH in_touch AS MATERIALIZED (SELECT party, engines FROM live_workers WHERE only_run = 0 GROUP BY 1, 2)
      SELECT job_key, a.setup_id, input, voters, false, 0, array_to_string(barred, chr(10))
      FROM audits a, LATERAL (
        SELECT CASE WHEN cardinality(votes) > 1 OR EXISTS (
                 SELECT FROM in_touch WHERE party <> ALL(parties) AND r.needs <@ engines) THEN parties ELSE '{}' END
        FROM runs r, (SELECT ARRAY(SELECT party FROM workers WHERE id = ANY(voters)) OFFSET 0) v (parties)
        WHERE r.id = a.run_id AND r.needs <@ (SELECT $3::text[])
          AND (cardinality(votes) = 1 OR NOT r.needs <@ ARRAY[$6]) OFFSET 0) t (barred)
      WHERE lease IS NULL AND cardinality(votes) < $5
        AND NOT voters @> (SELECT $1::integer[]) AND NOT barred @> (SELECT $2::text[])
      ORDER BY cardinality(votes) DESC, created LIMIT (SELECT $4::bigint) FOR UPDATE OF a SKIP LOCKED)sql",
      {column(&Worker::id), column(&Worker::party), workers[0]->offers, count, kMaxVotes, engine});
}

absl::StatusOr<std::vector<Dispute>> ClaimDispute(Connection& connection,
                                                  const std::string& engine) {
  return connection.Select<Dispute>(R"sql(
      UPDATE audits SET recomputed = now() WHERE job_key = (
        SELECT job_key FROM audits a
        WHERE lease IS NULL AND cardinality(votes) > 1 AND recomputed < now() - interval '1 hour'
          AND (SELECT needs FROM runs WHERE id = a.run_id) <@ ARRAY[$1]
        ORDER BY cardinality(votes) DESC, created LIMIT 1 FOR UPDATE SKIP LOCKED)
      RETURNING job_key, (SELECT template FROM setups WHERE id = setup_id) || input)sql",
                                    {engine});
}

absl::StatusOr<std::vector<Vote>> ReadVotes(Connection& connection, const std::string& key) {
  return connection.Select<Vote>(R"sql(
      SELECT voter, vote, (SELECT party FROM workers WHERE id = voter)
      FROM (SELECT voters, votes FROM audits WHERE job_key = $1 FOR UPDATE) a, unnest(voters, votes) v (voter, vote))sql",
                                 {key});
}

absl::StatusOr<std::vector<Vote>> AddVote(Connection& connection, const std::string& key,
                                          const Vote& vote) {
  TABIYA_ASSIGN_OR_RETURN(const bool added, connection.Exists(R"sql(
      UPDATE audits SET lease = NULL, voters = voters || $2::integer, votes = votes || $3::uuid
      WHERE job_key = $1 AND NOT $2::integer = ANY(voters) RETURNING job_key)sql",
                                                              {key, vote.worker, vote.digest}));
  return added ? ReadVotes(connection, key) : std::vector<Vote>();
}

absl::Status MissAudit(Connection& connection, const std::string& lease, const std::string& key) {
  return connection.Execute(R"sql(
      UPDATE audits SET lease = NULL, misses = least(misses + 1, 100)
      WHERE job_key = $2 AND lease = $1)sql",
                            {lease, key});
}

absl::Status CloseAudit(Connection& connection, const std::string& key,
                        const std::vector<int64_t>& winners, const std::vector<int64_t>& losers) {
  return connection.Execute(R"sql(
      WITH closed AS (DELETE FROM audits WHERE job_key = $1), convicted AS (
        UPDATE workers SET standing = 'convicted', reason = 'it was outvoted on the job ' || $1::uuid
        WHERE id = ANY((SELECT $3::integer[])::integer[]) AND standing = 'good')
      INSERT INTO audit_counts AS old
      SELECT unnest((SELECT $2::integer[])), 1, 0
      UNION ALL SELECT unnest((SELECT $3::integer[])), 0, 1 ORDER BY 1
      ON CONFLICT (worker_id) DO UPDATE
      SET passed = old.passed + excluded.passed, failed = old.failed + excluded.failed)sql",
                            {key, winners, losers});
}

absl::Status PruneAudits(Connection& connection) {
  return connection.Execute(R"sql(
      DELETE FROM audits WHERE job_key = ANY(ARRAY(
        SELECT job_key FROM (
          SELECT *, row_number() OVER (ORDER BY created DESC) AS place FROM audits
          WHERE lease IS NULL AND cardinality(votes) = 1) a
        WHERE misses >= 3 OR created < now() - interval '7 days' OR place > 10000
           OR (SELECT state FROM runs WHERE id = run_id) = 'cancelled'))
        AND lease IS NULL AND cardinality(votes) = 1)sql");
}

}  // namespace tabiya::db
