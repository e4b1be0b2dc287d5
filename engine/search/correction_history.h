// Correction history: how far searches have differed from the evaluation in states with the same
// pawns, or with one side's other pieces on the same squares. The difference is likely to hold in
// the next such state.
#pragma once

#include <algorithm>
#include <array>

#include "engine/eval/score.h"
#include "engine/search/history.h"

namespace tabiya {

class CorrectionHistory {
 public:
  // For the side to move.
  Score Of(const Board& board) const {
    const std::array<size_t, 3> slots = SlotsOf(board);
    return (3 * errors_[slots[0]] + 2 * (errors_[slots[1]] + errors_[slots[2]])) / 64;
  }

  // `error` is what a search of `depth` added to the corrected evaluation.
  void Update(const Board& board, Score error, int depth) {
    const int bonus = std::clamp(error * depth / 4, -kLimit / 4, kLimit / 4);
    for (size_t slot : SlotsOf(board)) UpdateWithGravity(errors_[slot], bonus, kLimit);
  }

 private:
  static constexpr int kLimit = 1024;
  static constexpr int kIndexBits = 13;

  static std::array<size_t, 3> SlotsOf(const Board& board) {
    const Bitboard pawns = board.Men(kPawn);
    const Bitboard sliders = board.StraightSliders();
    const auto slot = [&](size_t table, Bitboard pieces, Bitboard marked) {
      return (2 * table + board.side) << kIndexBits |
             Mix(pieces + marked * kGoldenGamma) >> (64 - kIndexBits);
    };
    return {slot(0, pawns, pawns & board.Men(kWhite)),
            slot(1, board.Men(kWhite) & ~pawns, board.Men(kWhite) & sliders),
            slot(2, board.Men(kBlack) & ~pawns, board.Men(kBlack) & sliders)};
  }

  std::array<int16_t, 6 << kIndexBits> errors_{};
};

}  // namespace tabiya
