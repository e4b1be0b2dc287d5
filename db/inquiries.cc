#include "db/inquiries.h"

#include "base/status.h"
#include "db/changes.h"
#include "db/runs.h"

namespace tabiya::db {

absl::Status OpenInquiry(Connection& connection, int64_t run, int64_t ordinal) {
  return connection.Execute(R"sql(
      WITH opened AS (INSERT INTO inquiries (run_id, ordinal) VALUES ($1, $2))
      UPDATE runs SET planned = $2 + 1 WHERE id = $1)sql",
                            {run, ordinal});
}

absl::StatusOr<std::vector<int64_t>> IdleInquiries(Connection& connection, int64_t run,
                                                   int64_t limit) {
  return connection.Select<int64_t>(R"sql(
      SELECT ordinal FROM inquiries i
      WHERE run_id = $1 AND answer IS NULL
        AND NOT EXISTS (SELECT FROM queue q WHERE q.run_id = $1 AND q.ordinal = i.ordinal
                                              AND q.records = 0 AND q.error IS NULL OFFSET 0)
      ORDER BY ordinal LIMIT $2)sql",
                                    {run, limit});
}

absl::Status CloseInquiry(Connection& connection, int64_t run, int64_t ordinal,
                          const Answer& answer) {
  const bool failed = !answer.error.empty();
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      R"sql(
      WITH closed AS (
        UPDATE inquiries SET answer = $3, counts = $4::bigint + $5::bigint, failed = $6 <> ''
        WHERE run_id = $1 AND ordinal = $2
      ), forgotten AS (DELETE FROM checkpoints WHERE run_id = $1 AND ordinal = $2 AND name = '')
      UPDATE runs SET done = done + $4, failed = failed + $5, error = coalesce(nullif($6, ''), error)
      WHERE id = $1)sql",
      {run, ordinal, answer.message, failed ? 0 : answer.counts, failed ? answer.counts : 0,
       answer.error}));
  TABIYA_RETURN_IF_ERROR(FinishRuns(connection, {run}));
  return AnnounceChange(connection);
}

absl::Status ReopenFailedInquiries(Connection& connection, int64_t run) {
  return connection.Execute(
      "UPDATE inquiries SET answer = NULL, failed = false, counts = 0 WHERE run_id = $1 AND failed",
      {run});
}

absl::StatusOr<bool> HasOpenInquiries(Connection& connection, int64_t run, int64_t first,
                                      int64_t end) {
  return connection.Exists(R"sql(
      SELECT FROM inquiries
      WHERE run_id = $1 AND ordinal >= $2 AND ordinal < $3 AND answer IS NULL LIMIT 1)sql",
                           {run, first, end});
}

absl::StatusOr<std::vector<ClosedInquiry>> ReadAnswers(Connection& connection, int64_t run,
                                                       int64_t first, int64_t end) {
  return connection.Select<ClosedInquiry>(R"sql(
      SELECT ordinal, answer, counts FROM inquiries
      WHERE run_id = $1 AND ordinal >= $2 AND ordinal < $3 AND answer IS NOT NULL
      ORDER BY ordinal)sql",
                                          {run, first, end});
}

absl::StatusOr<std::optional<std::string>> FindCheckpoint(Connection& connection, int64_t run,
                                                          const CheckpointKey& key) {
  TABIYA_ASSIGN_OR_RETURN(
      auto states,
      connection.Select<std::string>(
          "SELECT state FROM checkpoints WHERE run_id = $1 AND ordinal = $2 AND name = $3",
          {run, key.ordinal, key.name}));
  return states.empty() ? std::nullopt : std::optional(std::move(states[0]));
}

absl::Status SaveCheckpoint(Connection& connection, int64_t run, const CheckpointKey& key,
                            const std::string& state) {
  return connection.Execute(R"sql(
      INSERT INTO checkpoints VALUES ($1, $2, $3, $4)
      ON CONFLICT (run_id, ordinal, name) DO UPDATE SET state = excluded.state)sql",
                            {run, key.ordinal, key.name, Bytes{state}});
}

}  // namespace tabiya::db
