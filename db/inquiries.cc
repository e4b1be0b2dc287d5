#include "db/inquiries.h"

#include "db/changes.h"
#include "db/runs.h"
#include "engine/status.h"

namespace tabiya::db {

absl::Status OpenInquiry(Connection& connection, int64_t run, int64_t ordinal) {
  return connection.Execute(R"sql(
      WITH opened AS (INSERT INTO inquiries (run_id, ordinal) VALUES ($1, $2))
      UPDATE runs SET planned = $2 + 1 WHERE id = $1)sql",
                            {run, ordinal});
}

absl::StatusOr<std::vector<int64_t>> IdleInquiries(Connection& connection, int64_t run,
                                                   int64_t limit) {
  return connection.Select(R"sql(
      SELECT ordinal FROM inquiries i
      WHERE run_id = $1 AND answer IS NULL
        AND NOT EXISTS (SELECT FROM queue q WHERE q.run_id = $1 AND q.ordinal = i.ordinal
                                              AND q.records = 0 AND q.error IS NULL OFFSET 0)
      ORDER BY ordinal LIMIT $2)sql",
                           {run, limit}, &Row::Integer);
}

absl::Status CloseInquiry(Connection& connection, int64_t run, int64_t ordinal,
                          const Answer& answer) {
  const bool failed = !answer.error.empty();
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      R"sql(
      WITH closed AS (
        UPDATE inquiries SET answer = $3, counts = $4::bigint + $5::bigint, failed = $6 <> '',
                             twin_fen = nullif($7, '')
        WHERE run_id = $1 AND ordinal = $2)
      UPDATE runs SET done = done + $4, failed = failed + $5, error = coalesce(nullif($6, ''), error)
      WHERE id = $1)sql",
      {run, ordinal, answer.message, failed ? 0 : answer.counts, failed ? answer.counts : 0,
       answer.error, answer.twin_fen}));
  TABIYA_RETURN_IF_ERROR(FinishRuns(connection, {run}));
  return AnnounceChange(connection);
}

absl::Status ReopenFailedInquiries(Connection& connection, int64_t run) {
  return connection.Execute(
      "UPDATE inquiries SET answer = NULL, failed = false, counts = 0 WHERE run_id = $1 AND failed",
      {run});
}

absl::StatusOr<std::vector<std::string>> ReadAnswers(Connection& connection, int64_t run,
                                                     int64_t first, int64_t end) {
  return connection.Select(R"sql(
      SELECT answer FROM inquiries
      WHERE run_id = $1 AND ordinal >= $2 AND ordinal < $3 AND answer IS NOT NULL
      ORDER BY ordinal)sql",
                           {run, first, end}, &Row::Binary);
}

}  // namespace tabiya::db
