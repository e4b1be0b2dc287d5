#include "db/transfer.h"

namespace tabiya::db {

absl::StatusOr<std::vector<std::string>> NeedsOf(Connection& connection, int64_t run) {
  return connection.Select<std::string>("SELECT unnest(needs) FROM runs WHERE id = $1", {run});
}

absl::StatusOr<std::vector<UsedResult>> ReadUsedResults(Connection& connection, int64_t run,
                                                        int64_t first, int64_t end) {
  // The places are those of GamesUsedBy.
  return connection.Select<UsedResult>(R"sql(
      WITH uses AS (
        SELECT job_key, symmetry, ARRAY[ordinal] AS place FROM run_jobs
        WHERE run_id = $1 AND ordinal >= $2 AND ordinal < $3
        UNION ALL
        SELECT job_key, -1, min(ARRAY[ordinal, coalesce(reading, 9223372036854775807 - cardinality(job_keys)), place])
        FROM run_uses, unnest(job_keys) WITH ORDINALITY AS each (job_key, place)
        WHERE run_id = $1 AND ordinal >= $2 AND ordinal < $3 GROUP BY ordinal, job_key)
      SELECT job_key, place[1], symmetry, (SELECT template FROM setups WHERE id = stored.setup_id),
             rule_set, fen, steps, result
      FROM uses, LATERAL (
        SELECT setup_id, rule_set, fen, steps, result FROM evaluations WHERE job_key = uses.job_key
        UNION ALL SELECT setup_id, '', '', '', '' FROM games WHERE job_key = uses.job_key OFFSET 0) stored
      ORDER BY uses.place)sql",
                                       {run, first, end});
}

absl::Status LinkJobs(Connection& connection, int64_t run, const std::vector<PlannedJob>& jobs) {
  const auto column = [&](auto member) { return Parameter::Column(jobs, member); };
  return connection.Execute(
      "INSERT INTO run_jobs SELECT $1, * FROM unnest($2::bigint[], $3::uuid[], $4::smallint[])",
      {run, column(&PlannedJob::ordinal), column(&PlannedJob::key), column(&PlannedJob::symmetry)});
}

absl::StatusOr<bool> SealRun(Connection& connection, int64_t run) {
  return connection.SelectOne<bool>(R"sql(
      UPDATE runs SET state = 'done', planned = ordinals, done = total WHERE id = $1
      RETURNING total = (SELECT count(*) FROM run_jobs WHERE run_id = $1)
                        + (SELECT coalesce(sum(counts), 0) FROM inquiries WHERE run_id = $1))sql",
                                    {run});
}

}  // namespace tabiya::db
