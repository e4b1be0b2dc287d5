// The history heuristic, with continuation and capture history: which steps have caused cutoffs,
// for ordering, pruning and reducing them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "engine/board/board.h"
#include "engine/eval/weights.h"

namespace tabiya {

// History gravity: moves a score towards `limit` on the side of `bonus`, by less as it gets there.
inline void UpdateWithGravity(int16_t& score, int bonus, int limit) {
  score = static_cast<int16_t>(score + bonus - score * std::abs(bonus) / limit);
}

// A piece and the square that it came to: the index of continuation history.
enum PieceTo : uint16_t { kNoPieceTo = 2 * kTypeCount * 64 };

inline PieceTo PieceToOf(const Board& board, Step step) {
  const int side = board.side * kTypeCount;
  if (step.IsMove())
    return static_cast<PieceTo>((side + TypeOf(board.At(step.from()))) * 64 + step.to());
  return step.IsFromHand() ? static_cast<PieceTo>((side + step.piece()) * 64 + step.from())
                           : kNoPieceTo;
}

// The last two steps of a line, the latest first.
using PreviousSteps = std::array<PieceTo, 2>;

// What the history of a quiet step depends on, besides the board.
struct StepContext {
  Color actor = kWhite;
  PreviousSteps previous = {kNoPieceTo, kNoPieceTo};
  Bitboard attacked = 0;  // By the opponent.
};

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
          main_history_[owner][IndexOf(Step::Drop(type, square))] = Clamped(merit);
          main_history_[~owner][IndexOf(Step::Drop(type, square))] = Clamped(-merit);
        }
      }
      for (Square to : SquaresOf(RankSquares(owner, 2) | RankSquares(owner, 3))) {
        const BySquare<Tapered>& pawn = weights.placed[owner][kPawn];
        const int gain = (pawn[to] - pawn[RelativeSquare(owner, FileOf(to), 1)]).middle();
        main_history_[owner][kPawnMoveRow * 64 + to] =
            Clamped(kPriorScale * (gain + 2 * weights.OnFile(kPawn, to).middle()));
      }
    }
  }

  // A quiet step's main history, plus its continuation history after each of the last two steps.
  int Of(const Board& board, const StepContext& context, Step step) const {
    int score = main_history_[context.actor][IndexOf(step)];
    if (step.IsMove()) score = score / 2 + threat_history_[context.actor][IndexOf(step, context)];
    if (step.kind() == Step::kEntry)
      score += main_history_[context.actor][kPawnMoveRow * 64 + step.to()];
    const PieceTo piece_to = PieceToOf(board, step);
    return score + continuation_history_[context.previous[0]][piece_to] +
           continuation_history_[context.previous[1]][piece_to];
  }
  void UpdateMain(const StepContext& context, Step step, int bonus) {
    UpdateWithGravity(main_history_[context.actor][IndexOf(step)], bonus, kLimit);
    if (step.IsMove())
      UpdateWithGravity(threat_history_[context.actor][IndexOf(step, context)], bonus, kLimit);
  }
  void Update(const Board& board, const StepContext& context, Step step, int bonus) {
    UpdateMain(context, step, bonus);
    if (step.kind() == Step::kEntry)
      UpdateWithGravity(main_history_[context.actor][kPawnMoveRow * 64 + step.to()], bonus, kLimit);
    const PieceTo piece_to = PieceToOf(board, step);
    for (PieceTo earlier : context.previous) {
      if (piece_to != kNoPieceTo && earlier != kNoPieceTo)
        UpdateWithGravity(continuation_history_[earlier][piece_to], bonus, kLimit);
    }
  }

  int OfNoisy(const Board& board, Step step) const {
    return capture_history_[PieceToOf(board, step)][board.Victim(step)];
  }
  void UpdateNoisy(const Board& board, Step step, int bonus) {
    UpdateWithGravity(capture_history_[PieceToOf(board, step)][board.Victim(step)], bonus, kLimit);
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

  // A move fares differently as its piece leaves an attacked square, or comes to one.
  static int IndexOf(Step move, const StepContext& context) {
    return 4 * IndexOf(move) + 2 * int{Has(context.attacked, move.from())} +
           int{Has(context.attacked, move.to())};
  }

  std::array<std::array<int16_t, kSize>, 2> main_history_{};
  std::array<std::array<int16_t, size_t{4} * 64 * 64>, 2> threat_history_{};
  std::array<std::array<int16_t, kNoType + 1>, kNoPieceTo + 1> capture_history_{};
  std::vector<std::array<int16_t, kNoPieceTo + 1>> continuation_history_{kNoPieceTo + 1};
};

}  // namespace tabiya
