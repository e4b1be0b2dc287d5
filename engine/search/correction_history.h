// Correction history: how far searches have differed from the evaluation in states with the same
// pawns, with some other pieces on the same squares, or after the same two steps. The difference is
// likely to hold in the next such state.
#pragma once

#include <algorithm>
#include <array>

#include "engine/eval/score.h"
#include "engine/search/history.h"

namespace tabiya {

class CorrectionHistory {
 public:
  // For the side to move.
  Score Of(const Board& board, PreviousSteps previous) const {
    const Slots slots = SlotsOf(board, previous);
    int sum = errors_[slots[0]];  // The pawns count half as much again as the rest.
    for (size_t slot : slots) sum += 2 * errors_[slot];
    return sum / 64;
  }

  // `error` is what a search of `depth` added to the corrected evaluation.
  void Update(const Board& board, PreviousSteps previous, Score error, int depth) {
    const int bonus = std::clamp(error * depth / 4, -kLimit / 4, kLimit / 4);
    for (size_t slot : SlotsOf(board, previous)) UpdateWithGravity(errors_[slot], bonus, kLimit);
  }

 private:
  static constexpr int kLimit = 1024;
  static constexpr int kIndexBits = 13;
  static constexpr size_t kTables = 5;
  using Slots = std::array<size_t, kTables>;

  static Slots SlotsOf(const Board& board, PreviousSteps previous) {
    const Bitboard pawns = board.Men(kPawn);
    const Bitboard sliders = board.StraightSliders();
    const Bitboard minors = board.Men(kKnight) | board.Men(kBishop) | board.Men(kKing);
    const auto slot = [&](size_t table, uint64_t first, uint64_t second) {
      return (2 * table + board.side) << kIndexBits |
             Mix(first + second * kGoldenGamma) >> (64 - kIndexBits);
    };
    return {slot(0, pawns, pawns & board.Men(kWhite)),
            slot(1, board.Men(kWhite) & ~pawns, board.Men(kWhite) & sliders),
            slot(2, board.Men(kBlack) & ~pawns, board.Men(kBlack) & sliders),
            slot(3, minors, minors & board.Men(kWhite)), slot(4, previous[0], previous[1])};
  }

  std::array<int16_t, 2 * kTables << kIndexBits> errors_{};
};

}  // namespace tabiya
