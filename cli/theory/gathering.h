// The games that entering theory rests on: played on the cluster, or read from a user's files.
#pragma once

#include "cli/input_files.h"
#include "cli/service.h"
#include "cli/theory/experiments.h"

namespace tabiya::theory {

// Each run's games are stored, so asking again costs nothing. Ctrl-C is CANCELLED.
struct Gathering {
  const Service& service;
  WorkFlags work;
  std::string engine;  // After a run, its identity.
  v1::Player player;
  uint64_t seed = 0;

  absl::StatusOr<std::vector<Game>> PlayFreely(const std::string& book_hash, uint64_t games);
  // `games` for each arm.
  absl::StatusOr<std::vector<Experiment>> RunExperiments(uint64_t games);
};

// Names the games that it cannot use on standard error, and counts them.
absl::StatusOr<std::vector<Game>> ReadGames(InputFiles& input, int64_t& refused);

// A game that is repeated is no more evidence.
void DropRepeats(std::vector<Game>& games);

}  // namespace tabiya::theory
