// Stored runs as samples to learn from.
#pragma once

#include <span>

#include "client/client.h"
#include "features/training/trainer/calibrating.h"
#include "features/training/trainer/sample_file.h"
#include "features/training/trainer/teacher.h"

namespace tabiya {

// One game in `hold_out` is held out.
absl::StatusOr<Split<Outcomes>> ReadOutcomes(const Client& client, const v1::Run& run,
                                             const RuleSet& rule_set, int64_t hold_out);

// The same from two runs of evaluations, of the same positions: the scores are those of `run`, and
// the chances those that the engine of `reference` gives.
absl::StatusOr<Split<Outcomes>> ReadForecasts(const Client& client, int64_t run, int64_t reference,
                                              int64_t hold_out);

// How stored runs become samples.
struct Sampling {
  std::vector<int64_t> runs;
  // One game in this many is held out. Lines are held out in long stretches, since neighbours in a
  // file are often from one game.
  int64_t hold_out = 0;
  double horizon = 0;  // See Samples::AddGame.
  // If there is one, it labels `nearby` positions for each of a game, in place of the game's
  // scores.
  Teacher* teacher = nullptr;
  int nearby = 0;
};

// Makes a sample file of the runs' games, or of their lines of best play, and returns its counts.
absl::StatusOr<Split<int64_t>> WriteSamples(const Client& client, const Sampling& sampling,
                                            std::ostream& file);

}  // namespace tabiya
