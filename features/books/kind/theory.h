// A run that plays the games behind entering theory. It counts its progress in games.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& TheoryKind();

}  // namespace tabiya
