#include "db/evaluations.h"

namespace tabiya::db {

absl::StatusOr<std::vector<std::string>> StoreEvaluations(
    Connection& connection, const std::vector<Evaluation>& evaluations) {
  if (evaluations.empty()) return std::vector<std::string>();
  const auto column = [&](auto member) { return Parameter::Column(evaluations, member); };
  return connection.Select<std::string>(
      R"sql(
      INSERT INTO evaluations (worker_id, job_key, setup_id, rule_set, fen, steps, result, nodes,
                               depth, cp, mate, white_score, material)
      SELECT * FROM unnest(
        $1::integer[], $2::uuid[], $3::integer[], $4::text[], $5::text[], $6::text[], $7::bytea[], $8::bigint[],
        $9::smallint[], $10::smallint[], $11::smallint[], $12::double precision[], $13::smallint[])
      ON CONFLICT DO NOTHING RETURNING job_key)sql",
      {column(&Evaluation::worker), column(&Evaluation::key), column(&Evaluation::setup_id),
       column(&Evaluation::rule_set), column(&Evaluation::fen), column(&Evaluation::steps),
       column(&Evaluation::result), column(&Evaluation::nodes), column(&Evaluation::depth),
       column(&Evaluation::cp), column(&Evaluation::mate), column(&Evaluation::white_score),
       column(&Evaluation::material)});
}

absl::StatusOr<std::vector<std::string>> FindEvaluations(Connection& connection,
                                                         const std::vector<std::string>& keys) {
  return connection.Select<std::string>(R"sql(
      SELECT (SELECT result FROM evaluations WHERE job_key = asked.key)
      FROM unnest($1::uuid[]) WITH ORDINALITY AS asked (key, place) ORDER BY place)sql",
                                        {keys});
}

absl::StatusOr<std::vector<RunEvaluation>> ReadEvaluations(Connection& connection, int64_t run,
                                                           int64_t first, int64_t end) {
  return connection.Select<RunEvaluation>(R"sql(
      SELECT j.ordinal, j.symmetry, e.result, e.stored < (SELECT submitted FROM runs WHERE id = $1),
             (SELECT error FROM queue q WHERE q.job_key = j.job_key AND q.run_id = $1)
      FROM run_jobs j LEFT JOIN evaluations e USING (job_key)
      WHERE j.run_id = $1 AND j.ordinal >= $2 AND j.ordinal < $3 ORDER BY j.ordinal)sql",
                                          {run, first, end});
}

}  // namespace tabiya::db
