// Which quiet steps have caused cut-offs, for ordering and reducing them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/board/step.h"

namespace tabiya {

class History {
 public:
  static constexpr int kLimit = 8192;

  int Of(Color actor, Step step) const { return scores_[actor][IndexOf(step)]; }

  // Moves a score towards the limit on the side of `bonus`, by less as it gets there.
  void Reward(Color actor, Step step, int bonus) {
    int16_t& score = scores_[actor][IndexOf(step)];
    score = static_cast<int16_t>(score + bonus - score * std::abs(bonus) / kLimit);
  }

  // The step that last refuted `previous`.
  Step& Counter(Color actor, Step previous) { return counters_[actor][IndexOf(previous)]; }

 private:
  static constexpr int kRows = 64 + 2 * 8 + 1;
  static constexpr int kSize = kRows * 64;

  // A row per origin for moves, a row per piece for drops and for entries, and one for the rest.
  static int IndexOf(Step step) {
    if (step.IsMove()) return static_cast<int>(step.bits() & 0xFFF);
    if (step.kind() == Step::kDrop) return (64 + step.piece()) * 64 + step.to();
    if (step.kind() == Step::kEntry) return (72 + step.piece()) * 64 + step.to();
    return 80 * 64 + (step.kind() - Step::kDelivery) * 16 + ((step.detail() + step.to()) & 15);
  }

  std::array<std::array<int16_t, kSize>, 2> scores_{};
  std::array<std::array<Step, kSize>, 2> counters_{};
};

}  // namespace tabiya
