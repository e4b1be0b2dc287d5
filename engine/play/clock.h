// One player's clock.
#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/search/search.h"

namespace tabiya {

struct TimeControl {
  std::chrono::milliseconds base{};
  std::chrono::milliseconds increment{};
  std::chrono::milliseconds delay{};  // Bronstein's.
};

class Clock {
 public:
  using Duration = SearchRequest::Duration;

  explicit Clock(const TimeControl& control) : control_(control), left_(control.base) {}

  // False if the flag has fallen.
  bool Spend(Duration time) {
    used_ += time;
    left_ -= time;
    return left_ >= Duration::zero();
  }
  // Ends a run of the player's steps.
  void Press() {
    left_ += control_.increment + std::min<Duration>(std::exchange(used_, {}), control_.delay);
  }

  // UCI has no word for a delay, so engines are told of it as an increment.
  TimeLeft Reading() const {
    return {std::chrono::duration_cast<std::chrono::milliseconds>(left_),
            control_.increment + control_.delay};
  }

 private:
  TimeControl control_;
  Duration left_;
  Duration used_{};  // Since it was last pressed.
};

}  // namespace tabiya
