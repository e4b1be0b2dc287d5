// The steps of chance.
#pragma once

#include "base/random.h"
#include "engine/rules/position.h"

namespace tabiya {

// Chance must be the actor.
inline Step Roll(const Position& position, Random& dice) {
  const std::vector<Step> steps = position.Steps();
  int64_t odds = 0;
  for (Step step : steps) odds += position.Odds(step);
  auto draw = static_cast<int64_t>(dice.Below(odds));
  return *std::ranges::find_if(steps, [&](Step step) { return (draw -= position.Odds(step)) < 0; });
}

}  // namespace tabiya
