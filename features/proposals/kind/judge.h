// Judges each of a run's positions as a proposal, and keeps the answers in the database of them.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& JudgeKind();

}  // namespace tabiya
