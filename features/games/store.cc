#include "features/games/store.h"

namespace tabiya::db {

absl::StatusOr<std::vector<GameEnd>> ReadGameEnds(Connection& connection, int64_t run,
                                                  int64_t end) {
  return connection.Select<GameEnd>(R"sql(
      SELECT ordinal, white_points, reason = 'time_forfeit', hashtextextended(fen, 0), digest
      FROM run_jobs JOIN games USING (job_key)
      WHERE run_id = $1 AND ordinal < $2 ORDER BY ordinal)sql",
                                    {run, end});
}

absl::StatusOr<std::vector<GameTally>> TallyGames(Connection& connection, int64_t run) {
  // One statement, so that all counts are of the same games while more come in.
  return connection.Select<GameTally>(R"sql(
      WITH game AS MATERIALIZED (
        SELECT reason, white_points, turns, length(steps) / 4 AS steps, fen, digest
        FROM run_jobs JOIN games USING (job_key) WHERE run_id = $1
      ), whole AS (SELECT count(*), sum(white_points), sum(white_points * white_points) FROM game
      ), by_start AS (
        SELECT count(*), sum(size * size), sum(size * total), sum(total * total)
        FROM (SELECT count(*)::float8, sum(white_points)::float8 FROM game GROUP BY fen) c (size, total)
      ), by_game AS (
        SELECT count(*), sum(size * size), sum(size * total), sum(total * total)
        FROM (SELECT count(*)::float8, sum(white_points)::float8 FROM game GROUP BY digest) c (size, total))
      SELECT * FROM (SELECT reason, white_points, count(*), sum(turns), sum(steps)
                     FROM game GROUP BY reason, white_points) ending, whole, by_start, by_game
      ORDER BY reason COLLATE "C", white_points DESC)sql",
                                      {run});
}

}  // namespace tabiya::db
