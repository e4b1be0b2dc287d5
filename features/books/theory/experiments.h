// Tests of cause: one side is held to a guideline, or to its opposite, against a free opponent.
#pragma once

#include "engine/play/habit.h"
#include "features/books/theory/traits.h"

namespace tabiya::theory {

struct Guideline {
  Topic topic;
  const char* habit;
  const char* opposite;
};

// Named before any game was played. Changing the list in the light of results would void the
// intervals.
inline constexpr std::array<Guideline, 5> kGuidelines = {{
    {Topic::kKing, "king-early", "king-late"},
    {Topic::kKing, "king-wing", "king-centre"},
    {Topic::kBishops, "bishops-opposite", "bishops-same"},
    {Topic::kOrder, "queen-late", "queen-early"},
    {Topic::kPush, "push-two", "push-less"},
}};

// One match of a held player against a free one.
struct Arm {
  const Habit* habit = nullptr;
  PairCounts pairs{};  // The held player's.
  int64_t games = 0;
  int64_t distinct = 0;
  int64_t broken = 0;  // Games in which the habit left no legal step at some turn.
};

struct Experiment {
  Topic topic = Topic::kKing;
  Arm held;
  Arm opposite;

  // Of the habit against its opposite, corrected for the number of guidelines.
  ScoreEstimate Lead() const {
    return DifferenceOfMeans(held.pairs, opposite.pairs).Interval(kGuidelines.size());
  }
};

}  // namespace tabiya::theory
