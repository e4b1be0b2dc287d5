#include "features/proposals/plan/preference.h"

namespace tabiya {

Color PreferredBy(const v1::Line& line, const Position& position) {
  const int score = line.has_mate() ? line.mate() : line.cp();
  if (score == 0) return position.board().side;
  return score > 0 ? kWhite : kBlack;
}

bool IsMisjudged(const v1::Line& quick, const v1::Line& deep, double least_lead) {
  constexpr double kLeastPreference = 0.01;
  return (quick.white_score() > 0.5) != (deep.white_score() > 0.5) &&
         LeadOf(quick) >= kLeastPreference && LeadOf(deep) >= least_lead;
}

}  // namespace tabiya
