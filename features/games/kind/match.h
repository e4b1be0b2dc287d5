// Pairs of games between two players, to a fixed number or to a sequential test's verdict.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& MatchKind();

}  // namespace tabiya
