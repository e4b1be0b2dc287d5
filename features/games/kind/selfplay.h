// Plays a fixed number of games. Each has a seed of its own, made from the run's seed and its
// number, so a longer run begins with the games of a shorter one.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& SelfPlayKind();

}  // namespace tabiya
