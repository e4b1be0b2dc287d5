// How much of its clock a search may spend.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>

#include "engine/search/search.h"

namespace tabiya {

struct Allotment {
  SearchRequest::Duration usual;  // No iteration is begun after this, at an urgency of 100.
  SearchRequest::Duration most;
};

inline Allotment Allot(TimeLeft clock, int turns_to_go, int steps_per_turn) {
  using Duration = SearchRequest::Duration;
  constexpr Duration kLag = std::chrono::milliseconds(10);  // Kept back for the pipe and the GUI.
  constexpr int kTurnsExpected = 20;
  const Duration left = std::max<Duration>(clock.left - kLag, clock.left / 2);
  const int turns = turns_to_go > 0 ? std::min(turns_to_go, kTurnsExpected) : kTurnsExpected;
  const Duration share = (left / turns + Duration(clock.increment) * 3 / 4) / steps_per_turn;
  return {share * 5 / 8, std::min(4 * share, left * 3 / 5)};
}

// How much of the usual time to spend, in hundredths: more while the best step is new, its score is
// falling, or the other steps take much of the effort to refute.
constexpr int Urgency(int iterations_as_best, Score fall, int effort_percent) {
  constexpr std::array kByStability = {160, 125, 105, 95, 85};
  return kByStability[std::min(iterations_as_best, 4)] * std::clamp(100 + fall, 90, 150) / 100 *
         (205 - effort_percent * 4 / 3) / 100;
}

}  // namespace tabiya
