// A run whose records are the rounds of SPSA. It counts its progress in games.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& TuneKind();

}  // namespace tabiya
