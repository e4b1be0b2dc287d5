#include "coordinator/campaigns/proposals/play.h"

#include "engine/status.h"
#include "proto/engine_name.h"

namespace tabiya {

Color PreferredBy(const v1::Line& line, const Position& position) {
  const int score = line.has_mate() ? line.mate() : line.cp();
  if (score == 0) return position.board().side;
  return score > 0 ? kWhite : kBlack;
}

bool IsMisjudged(const v1::Line& look, const v1::Line& deep, double least_lead) {
  constexpr double kLeastPreference = 0.01;
  return (look.white_score() > 0.5) != (deep.white_score() > 0.5) &&
         LeadOf(look) >= kLeastPreference && LeadOf(deep) >= least_lead;
}

v1::Estimate ToMessage(const ScoreEstimate& estimate, int64_t samples) {
  v1::Estimate message;
  message.set_value(estimate.mean);
  message.set_low(estimate.low);
  message.set_high(estimate.high);
  message.set_samples(samples);
  return message;
}

absl::Status CheckOwnEngine(const v1::RunSpec& spec) {
  if (!IsOutside(spec.engine())) return absl::OkStatus();
  return Invalid("an outside engine would play one game of a proposal again and again; use tabiya");
}

}  // namespace tabiya
