// What makes a position worth proposing, beyond being fair. Each function adds its part to a
// judgement that has its settings, searches and verdict.
#pragma once

#include "coordinator/planning/inquiry.h"

namespace tabiya {

inline constexpr uint32_t kLinesToPrepare = 3;

Eventual<> FindReplies(Inquiry& inquiry, const Position& proposal, v1::Judgement& judgement);
Eventual<> MeasureSharpness(Inquiry& inquiry, const Position& proposal, v1::Judgement& judgement);
Eventual<> MeasurePreparation(Inquiry& inquiry, const Position& proposal, v1::Judgement& judgement);

}  // namespace tabiya
