// The whole judgement of one proposal. docs/proposals.md defines each figure.
#pragma once

#include "coordinator/planning/inquiry.h"

namespace tabiya {

// Makes it that of a mirrored position, but for its FEN.
void TurnJudgement(Symmetry symmetry, v1::Judgement& judgement);

// `settings` must be complete.
Eventual<v1::Judgement> JudgeProposal(Inquiry& inquiry, const Position& proposal,
                                      const v1::JudgeSettings& settings);

}  // namespace tabiya
