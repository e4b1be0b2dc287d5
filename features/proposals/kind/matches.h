// Whole two-board matches of Proposal Chess.
#pragma once

#include "coordinator/planning/run_kind.h"

namespace tabiya {

const RunKind& ProposalMatchesKind();

}  // namespace tabiya
