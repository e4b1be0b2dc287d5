// Judges each of a run's positions as a proposal, and puts the answers in the list of proposals.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& JudgeKind();

}  // namespace tabiya
