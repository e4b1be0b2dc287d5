// The terms that depend on the pawns alone, and the pawn hash table that caches them: few steps
// change the pawns.
#pragma once

#include <array>
#include <vector>

#include "engine/board/board.h"
#include "engine/eval/weights.h"

namespace tabiya {

struct PawnStructure {
  std::array<Bitboard, 2> pawns{};
  Bitboard passed = 0;  // Of both colours.
  Tapered score;        // For White, with the pawns' material.
};

// For one thread. Entries are matched on the pawns themselves, so a hit is never wrong.
class PawnHashTable {
 public:
  explicit PawnHashTable(const Weights& weights) : weights_(weights), entries_(1 << kIndexBits) {}

  const PawnStructure& Get(const Board& board) {
    const std::array pawns = {board.Men(kWhite, kPawn), board.Men(kBlack, kPawn)};
    PawnStructure& entry = entries_[(pawns[0] * kGoldenGamma + Mix(pawns[1])) >> (64 - kIndexBits)];
    if (entry.pawns[0] != pawns[0] || entry.pawns[1] != pawns[1]) entry = Analyse(pawns);
    return entry;
  }

 private:
  static constexpr int kIndexBits = 12;

  PawnStructure Analyse(const std::array<Bitboard, 2>& pawns) const;

  const Weights& weights_;
  std::vector<PawnStructure> entries_;
};

}  // namespace tabiya
