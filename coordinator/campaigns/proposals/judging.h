// The whole judgement of one proposal. docs/proposals.md defines each figure.
#pragma once

#include "coordinator/campaigns/inquiry.h"

namespace tabiya {

// `settings` must be complete. The engine is left for the caller to name.
absl::StatusOr<v1::Judgement> JudgeProposal(Inquiry& inquiry, const Position& proposal,
                                            const v1::JudgeSettings& settings);

}  // namespace tabiya
