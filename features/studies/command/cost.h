// How long a study will take.
#pragma once

#include "absl/status/statusor.h"
#include "tabiya/v1/studies.pb.h"

namespace tabiya::study {

// On one thread of this machine, from a few quick games of each rule set. Games grow longer with
// the budget, so it runs low for high ones.
absl::StatusOr<double> SecondsFor(const v1::StudyCost& cost);

}  // namespace tabiya::study
