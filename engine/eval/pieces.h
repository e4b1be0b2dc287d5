// The classical terms for the pieces on the board: piece-square tables, mobility, threats, passed
// pawns and king safety.
#pragma once

#include "engine/board/army.h"
#include "engine/eval/pawns.h"

namespace tabiya {

// For White. Either king may be off the board.
template <typename Army>
Tapered EvaluatePieces(const Board& board, const Army& army, const PawnStructure& pawns,
                       const Weights& weights);

inline int Distance(Square a, Square b) {
  return std::max(std::abs(FileOf(a) - FileOf(b)), std::abs(RankOf(a) - RankOf(b)));
}

}  // namespace tabiya
