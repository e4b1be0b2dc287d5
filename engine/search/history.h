// Which quiet steps have caused cut-offs, for ordering and reducing them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "engine/board/board.h"
#include "engine/eval/weights.h"

namespace tabiya {

// Moves a score towards `limit` on the side of `bonus`, by less as it gets there.
inline void Nudge(int16_t& score, int bonus, int limit) {
  score = static_cast<int16_t>(score + bonus - score * std::abs(bonus) / limit);
}

// A man and the square that it came to: what one step has in common with the like of it elsewhere.
enum Arrival : uint16_t { kNoArrival = 2 * kTypeCount * 64 };

inline Arrival ArrivalOf(const Board& board, Step step) {
  const int side = board.side * kTypeCount;
  if (step.IsMove())
    return static_cast<Arrival>((side + TypeOf(board.At(step.from()))) * 64 + step.to());
  return step.IsFromHand() ? static_cast<Arrival>((side + step.piece()) * 64 + step.from())
                           : kNoArrival;
}

// The last two arrivals of a line, the latest first.
using Arrivals = std::array<Arrival, 2>;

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

  // A step's own score, plus its scores as an answer to each of the last two arrivals.
  int Of(const Board& board, Color actor, Step step, Arrivals after) const {
    int score = scores_[actor][IndexOf(step)];
    if (step.kind() == Step::kEntry) score += scores_[actor][kPawnMoveRow * 64 + step.to()];
    const Arrival arrival = ArrivalOf(board, step);
    return score + continuations_[after[0]][arrival] + continuations_[after[1]][arrival];
  }
  void Reward(const Board& board, Color actor, Step step, Arrivals after, int bonus) {
    Nudge(scores_[actor][IndexOf(step)], bonus, kLimit);
    if (step.kind() == Step::kEntry)
      Nudge(scores_[actor][kPawnMoveRow * 64 + step.to()], bonus, kLimit);
    const Arrival arrival = ArrivalOf(board, step);
    for (Arrival earlier : after) {
      if (arrival != kNoArrival && earlier != kNoArrival)
        Nudge(continuations_[earlier][arrival], bonus, kLimit);
    }
  }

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
  std::vector<std::array<int16_t, kNoArrival + 1>> continuations_{kNoArrival + 1};
};

}  // namespace tabiya
