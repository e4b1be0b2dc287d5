#include "features/games/store.h"

namespace tabiya::db {

absl::StatusOr<std::vector<GameEnd>> ReadGameEnds(Connection& connection, int64_t run,
                                                  int64_t end) {
  return connection.Select<GameEnd>(R"sql(
      SELECT ordinal, white_points, reason = 'time_forfeit' FROM run_jobs JOIN games USING (job_key)
      WHERE run_id = $1 AND ordinal < $2 ORDER BY ordinal)sql",
                                    {run, end});
}

absl::StatusOr<std::vector<GameTally>> TallyGames(Connection& connection, int64_t run) {
  // One statement, so that all counts are of the same games while more come in.
  return connection.Select<GameTally>(R"sql(
      WITH game AS MATERIALIZED (
        SELECT reason, white_points, turns, length(steps) / 4 AS steps, digest
        FROM run_jobs JOIN games USING (job_key) WHERE run_id = $1)
      SELECT reason, white_points, count(*), sum(turns), sum(steps),
             (SELECT count(DISTINCT digest) FROM game)
      FROM game GROUP BY reason, white_points
      ORDER BY reason COLLATE "C", white_points DESC)sql",
                                      {run});
}

}  // namespace tabiya::db
