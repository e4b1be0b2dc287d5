// Stored runs as samples to learn from.
#pragma once

#include <span>

#include "client/client.h"
#include "features/training/trainer/calibrating.h"
#include "features/training/trainer/samples.h"

namespace tabiya {

template <typename Lessons>
struct Split {
  Lessons training;
  Lessons held_out;

  Lessons& Part(bool is_held_out) { return is_held_out ? held_out : training; }
};

// One game in `hold_out` is held out.
absl::StatusOr<Split<Outcomes>> ReadOutcomes(const Client& client, const v1::Run& run,
                                             int64_t hold_out);

// Reads the games, or the lines of best play, of `runs`. One game in `hold_out` is held out. Lines
// are held out in long stretches, since neighbours in a file are often from one game.
absl::StatusOr<Split<Samples>> ReadSamples(const Client& client, std::span<const int64_t> runs,
                                           int64_t hold_out, double horizon);

}  // namespace tabiya
