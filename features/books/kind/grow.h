// A run that grows a book, or searches its positions again.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& GrowKind();

}  // namespace tabiya
