#include "engine/eval/pawns.h"

namespace tabiya {

PawnStructure PawnHashTable::Analyse(const std::array<Bitboard, 2>& pawns) const {
  PawnStructure structure{pawns};
  for (Color us : kColors) {
    const Bitboard ours = pawns[us];
    const Bitboard behind_ours = FrontSpan(~us, ours);
    const Bitboard before_theirs = FrontSpan(~us, pawns[~us]);
    const Bitboard files = behind_ours | ours | FrontSpan(us, ours);
    const Bitboard passed = ours & ~(before_theirs | Beside(before_theirs) | behind_ours);

    Tapered score = weights_.doubled[0] * Count(ours & behind_ours) +
                    weights_.isolated[0] * Count(ours & ~Beside(files)) +
                    weights_.supported[0] * Count(ours & PawnAttacks(us, ours));
    for (Square square : SquaresOf(ours)) score += weights_.placed[us][kPawn][square];
    for (Square square : SquaresOf(ours & Beside(ours))) {
      score += weights_.phalanx[RelativeRank(us, RankOf(square))];
    }
    for (Square square : SquaresOf(passed)) {
      score += weights_.passed[RelativeRank(us, RankOf(square))];
    }
    structure.passed |= passed;
    structure.score += score * (us == kWhite ? 1 : -1);
  }
  return structure;
}

}  // namespace tabiya
