// Which quiet steps have caused cut-offs, for ordering and reducing them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/board/step.h"
#include "engine/eval/weights.h"

namespace tabiya {

// An entry is scored as its drop plus its pawn move. What is learnt of one of Chess+'s 120 entries
// thus carries over to all that share either half.
class History {
 public:
  static constexpr int kLimit = 8192;

  // Steps from hand start from what the evaluation thinks of their squares: there are too many to
  // try them all before ordering them.
  explicit History(const Weights& weights) {
    for (Color owner : kColors) {
      for (Square square : SquaresOf(RankSquares(owner, 0) | RankSquares(owner, 1))) {
        for (PieceType type : kTypesByRank) {
          const int merit = kPriorScale * weights.OnFile(type, square).middle();
          scores_[owner][IndexOf(Step::Drop(type, square))] = Clamped(merit);
          scores_[~owner][IndexOf(Step::Drop(type, square))] = Clamped(-merit);
        }
      }
      for (Square to : SquaresOf(RankSquares(owner, 2) | RankSquares(owner, 3))) {
        const BySquare<Tapered>& pawn = weights.placed[owner][kPawn];
        const int gain = (pawn[to] - pawn[RelativeSquare(owner, FileOf(to), 1)]).middle();
        scores_[owner][kPawnMoveRow * 64 + to] =
            Clamped(kPriorScale * (gain + 2 * weights.OnFile(kPawn, to).middle()));
      }
    }
  }

  int Of(Color actor, Step step) const {
    const int score = scores_[actor][IndexOf(step)];
    if (step.kind() != Step::kEntry) return score;
    return std::min(score + scores_[actor][kPawnMoveRow * 64 + step.to()], kLimit);
  }

  // Moves a score towards the limit on the side of `bonus`, by less as it gets there.
  void Reward(Color actor, Step step, int bonus) {
    const auto reward = [&](int16_t& score) {
      score = static_cast<int16_t>(score + bonus - score * std::abs(bonus) / kLimit);
    };
    reward(scores_[actor][IndexOf(step)]);
    if (step.kind() == Step::kEntry) reward(scores_[actor][kPawnMoveRow * 64 + step.to()]);
  }

  // The step that last refuted `previous`.
  Step& Counter(Color actor, Step previous) { return counters_[actor][IndexOf(previous)]; }

 private:
  static constexpr int kPriorScale = 30;
  // A row for each origin of a move, then one for each piece from hand, then these.
  static constexpr int kPawnMoveRow = 64 + kTypeCount;
  static constexpr int kOtherRow = kPawnMoveRow + 1;
  static constexpr int kSize = (kOtherRow + 1) * 64;

  static int16_t Clamped(int score) {
    return static_cast<int16_t>(std::clamp(score, -kLimit, kLimit));
  }

  static int IndexOf(Step step) {
    if (step.IsMove()) return static_cast<int>(step.bits() & 0xFFF);
    if (step.IsFromHand()) return (64 + step.piece()) * 64 + step.from();
    return kOtherRow * 64 + (step.kind() - Step::kDelivery) * 16 +
           ((step.detail() + step.to()) & 15);
  }

  std::array<std::array<int16_t, kSize>, 2> scores_{};
  std::array<std::array<Step, kSize>, 2> counters_{};
};

}  // namespace tabiya
