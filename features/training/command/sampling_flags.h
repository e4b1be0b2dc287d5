// The flags by which stored runs become samples.
#pragma once

#include "client/flags.h"
#include "features/training/loop/reading.h"

namespace tabiya {

struct SamplingFlags {
  std::optional<uint64_t> hold_out = 20;
  std::optional<double> horizon = 10;

  void Declare(Flags& flags) {
    flags.Number("--horizon", horizon, 0, 1e6,
                 "Learn from the scores about this many steps on; 0 is the search's own, and a "
                 "million the result");
    flags.Count("--hold-out", hold_out, 2, 1'000'000,
                "Keep one game in this many out of the training");
  }

  // With no runs yet.
  Sampling Chosen() const {
    return {.hold_out = static_cast<int64_t>(hold_out.value_or(0)), .horizon = horizon.value_or(0)};
  }
};

}  // namespace tabiya
