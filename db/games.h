// Played games.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

struct Game {
  std::string key;
  int64_t worker = 0;
  int64_t setup_id = 0;
  int64_t ordinal = 0;  // In the run that it was read from.
  int64_t seed = 0;
  std::string fen;  // Empty if it is the setup's.
  std::vector<std::string> steps;
  std::vector<int> scores;
  std::string reason;
  int64_t white_points = 0;
  int64_t turns = 0;
  int64_t digest = 0;  // PlayedGame's. It is stored, and read only as part of an outline.
};

// As StoreEvaluations.
absl::StatusOr<std::vector<std::string>> StoreGames(Connection& connection,
                                                    const std::vector<Game>& games);

// A run's finished games from `first` up to `end`, in order.
absl::StatusOr<std::vector<Game>> ReadGames(Connection& connection, int64_t run, int64_t first,
                                            int64_t end);

// Those of `keys` that are stored, in order, each with its place there as its ordinal.
absl::StatusOr<std::vector<Game>> FindGames(Connection& connection,
                                            const std::vector<std::string>& keys);

struct UsedGame {
  std::string key;
  std::string job_template;
};
// A page of the stored games that a run has used, in the order of its records.
absl::StatusOr<std::vector<UsedGame>> GamesUsedBy(Connection& connection, int64_t run, int64_t skip,
                                                  int64_t limit);

// A game without its steps, which is far quicker to read.
struct GameOutline {
  int64_t place = 0;
  int64_t white_points = 0;
  int64_t steps = 0;
  int64_t digest = 0;
};
absl::StatusOr<std::vector<GameOutline>> FindGameOutlines(Connection& connection,
                                                          const std::vector<std::string>& keys);

}  // namespace tabiya::db
