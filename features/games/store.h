// The games of a run, counted.
#pragma once

#include "db/connection.h"
#include "features/games/plan/standing.h"
#include "stats/clusters.h"

namespace tabiya::db {

// Of a run's finished games below `end`, in order.
absl::StatusOr<std::vector<GameEnd>> ReadGameEnds(Connection& connection, int64_t run, int64_t end);

// The finished games of a run that ended in one way.
struct GameTally {
  std::string reason;
  int64_t white_points = 0;
  int64_t games = 0;
  int64_t turns = 0;
  int64_t steps = 0;
  ClusterSums of_run;  // Of White's points in all the run's games, however they ended.
};

absl::StatusOr<std::vector<GameTally>> TallyGames(Connection& connection, int64_t run);

}  // namespace tabiya::db
