// Searches each position of a run once, in the canonical form that it shares with its mirrored
// positions.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& EvaluateKind();

}  // namespace tabiya
