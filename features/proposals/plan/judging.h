// The whole judgement of one proposal. docs/proposals.md defines each figure.
#pragma once

#include "coordinator/planning/inquiry.h"

namespace tabiya {

// `settings` must be complete.
Eventual<v1::Judgement> JudgeProposal(Inquiry& inquiry, const Position& proposal,
                                      const v1::JudgeSettings& settings);

}  // namespace tabiya
