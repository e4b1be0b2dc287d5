// Time management: how much of its clock a search may spend.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>

#include "engine/search/search.h"

namespace tabiya {

struct TimeLimits {
  SearchRequest::Duration soft;  // No iteration is begun after SoftLimitPercent of this.
  SearchRequest::Duration hard;  // The search stops here, even within an iteration.
};

// The turns among which a clock is shared.
constexpr int TurnsToPlanFor(int turns_to_go) {
  constexpr int kTurnsExpected = 20;
  return turns_to_go > 0 ? std::min(turns_to_go, kTurnsExpected) : kTurnsExpected;
}

// What is left for thinking, if this move and each that is planned for lose `overhead`.
inline TimeLeft LessOverhead(TimeLeft clock, int turns_to_go, std::chrono::milliseconds overhead) {
  const std::chrono::milliseconds covered = std::min(overhead, clock.increment);
  const std::chrono::milliseconds reserve =
      overhead + TurnsToPlanFor(turns_to_go) * (overhead - covered);
  return {clock.left - std::min(reserve, clock.left), clock.increment - covered};
}

// `percent` is the game's TimePercent.
inline TimeLimits AllocateTime(TimeLeft clock, int turns_to_go, int percent) {
  using Duration = SearchRequest::Duration;
  constexpr Duration kMoveOverhead =
      std::chrono::milliseconds(10);  // Kept back for the pipe and the GUI.
  const Duration left = std::max<Duration>(clock.left - kMoveOverhead, clock.left / 2);
  const int turns = TurnsToPlanFor(turns_to_go);
  const Duration share = (left / turns + Duration(clock.increment) * 3 / 4) * percent / 100;
  return {share * 5 / 8, std::min(4 * share, left * 3 / 5)};
}

// How much of the soft limit to spend: more while the best step is new, its score is
// falling, or the other steps take much of the effort to refute.
constexpr int SoftLimitPercent(int iterations_as_best, Score fall, int effort_percent) {
  constexpr std::array kByStability = {160, 125, 105, 95, 85};
  return kByStability[std::min(iterations_as_best, 4)] * std::clamp(100 + fall, 90, 150) / 100 *
         (205 - effort_percent * 4 / 3) / 100;
}

}  // namespace tabiya
