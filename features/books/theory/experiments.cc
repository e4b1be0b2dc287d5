#include "features/books/theory/experiments.h"

namespace tabiya::theory {

bool Breaks(const Position& end, Color held, const Habit& habit) {
  Position position = end.Start();
  for (Step step : end.history()) {
    if (!position.board().HasHand(held)) break;
    if (position.board().side == held && !habit.allows(position.board(), step)) return true;
    position.Play(step);
  }
  return false;
}

}  // namespace tabiya::theory
