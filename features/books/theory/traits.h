// What ways of entering go with a better score, in games where both sides chose freely.
#pragma once

#include "features/books/theory/entering.h"
#include "stats/effect.h"

namespace tabiya::theory {

enum class Topic : uint8_t { kKing, kPlace, kOrder, kPush, kBishops, kHand };

// The files, from the edge inwards, as their mirror images pair them.
inline constexpr std::array kFilePairs = {"a or h", "b or g", "c or f", "d or e"};
constexpr int PairOf(int file) { return std::min(file, kFileH - file); }

const char* WordFor(PieceType type);

struct Correlation {
  Topic topic = Topic::kKing;
  std::string name;  // For programs, as in king-turn-3.
  std::string text;  // As in "entering the king on turn 3".
  // The games in which the question arose for both sides, and the share of those sides that did it.
  int64_t games = 0;
  double share = 0;
  // On the side's own score, against the sides that did otherwise. Nothing with too few games.
  std::optional<ScoreEstimate> effect;

  bool HasEvidence() const { return effect && ExcludesZero(*effect); }
};

// The list is fixed, and the intervals are corrected for its length.
std::vector<Correlation> CorrelationsOf(const std::vector<Game>& games);

}  // namespace tabiya::theory
