// A fairness study. Its records are blocks of games, and it counts its progress in games.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& StudyKind();

}  // namespace tabiya
