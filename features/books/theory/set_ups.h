// The set-ups that the sides of free games build, told apart by their levers, and what they do
// next.
#pragma once

#include "features/books/theory/entering.h"
#include "stats/score_interval.h"

namespace tabiya::theory {

// Sides, each with the game that it played.
using Sides = std::vector<std::pair<const Game*, Color>>;
Sides SidesOf(const std::vector<Game>& games);
// Those whose opponent entered the king on the other wing or, if not `apart`, on the same.
Sides WithKings(Sides sides, bool apart);

// How one piece most often enters.
struct UsualEntry {
  Entry entry;       // With the median turn and the commonest push.
  double share = 0;  // Of the sides that entered such a piece on that file.
};

// The array of the eight pieces whose shares have the highest product, less any entry that no side
// made. They are in the order of their turns.
std::vector<UsualEntry> UsualEntries(const Sides& sides);

struct SetUp {
  std::optional<int> lever;
  int64_t sides = 0;
  ResultCounts points{};   // The side's own, in the games where the other had another set-up.
  double kings_apart = 0;  // The share of games with the kings on different wings.
  std::vector<UsualEntry> entries;
  std::vector<std::pair<EarlyMove, double>> moves;  // With the share of sides; commonest first.
};

// Commonest first.
std::vector<SetUp> SetUpsOf(const Sides& sides);

// After the chess opening that begins with the same pawn.
const char* NameOfSetUp(std::optional<int> lever);

}  // namespace tabiya::theory
