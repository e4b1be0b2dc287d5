// The terms for the men on the board: placement, mobility, threats, passed pawns and king safety.
#pragma once

#include "engine/board/army.h"
#include "engine/eval/pawns.h"

namespace tabiya {

// For White. Either king may be off the board.
template <typename Army>
Tapered EvaluateMen(const Board& board, const Army& army, const PawnStructure& pawns,
                    const Weights& weights);

inline int Distance(Square a, Square b) {
  return std::max(std::abs(FileOf(a) - FileOf(b)), std::abs(RankOf(a) - RankOf(b)));
}

}  // namespace tabiya
