// Checks a stored run on this machine, by doing some of its jobs again.
#pragma once

#include "client/session.h"

namespace tabiya {

struct Verification {
  int64_t results = 0;
  // Those that this program's engine must give again, byte for byte.
  int64_t reproducible = 0;
  int64_t recomputed = 0;
  std::vector<std::string> differences;
};

struct VerificationTerms {
  size_t sample = 0;
  uint64_t seed = 0;  // Draws the sample.
  int threads = 1;
};

absl::StatusOr<Verification> VerifyRun(const Session& session, int64_t run,
                                       const VerificationTerms& terms);

}  // namespace tabiya
