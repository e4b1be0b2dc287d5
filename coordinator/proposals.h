// The database of judged proposals: what goes into it, and the call that reads it.
#pragma once

#include "db/proposals.h"
#include "engine/rules/position.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// All but the run, the ordinal, the name and the tags.
db::Proposal RowOf(const Position& proposal, const v1::Judgement& judgement);

absl::StatusOr<v1::ListProposalsResponse> ListProposals(db::Connection& connection,
                                                        const v1::ListProposalsRequest& request);

}  // namespace tabiya
