// What makes a position worth proposing, beyond being fair. Each function adds its part to a
// judgement that has its settings, searches and verdict.
#pragma once

#include "coordinator/campaigns/inquiry.h"

namespace tabiya {

inline constexpr uint32_t kLinesToPrepare = 3;

absl::Status FindReplies(Inquiry& inquiry, const Position& proposal, v1::Judgement& judgement);
absl::Status MeasureSharpness(Inquiry& inquiry, const Position& proposal, v1::Judgement& judgement);
absl::Status MeasurePreparation(Inquiry& inquiry, const Position& proposal,
                                v1::Judgement& judgement);

}  // namespace tabiya
