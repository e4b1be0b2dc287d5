// Races many candidates, and keeps the few that are fair and decisive.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& FindKind();

}  // namespace tabiya
