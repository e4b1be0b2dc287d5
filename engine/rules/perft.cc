#include "engine/rules/perft.h"

#include "engine/rules/visit.h"

namespace tabiya {
namespace {

template <Game G>
uint64_t CountLeaves(const G& game, const typename G::State& state, int depth) {
  StepList steps;
  game.AddSteps(state, GenType::kAll, kEverySquare, steps);
  if (depth == 1) return steps.size();
  uint64_t leaves = 0;
  for (Step step : steps) {
    typename G::State next = state;
    game.Play(next, step);
    leaves += CountLeaves(game, next, depth - 1);
  }
  return leaves;
}

}  // namespace

uint64_t Perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  return VisitGame(
      position, [&](auto& game, auto& states) { return CountLeaves(game, states.back(), depth); });
}

std::map<std::string, uint64_t> PerftByStep(Position position, int depth) {
  std::map<std::string, uint64_t> counts;
  for (Step step : position.Steps()) {
    position.Play(step);
    counts[position.Text(step)] = Perft(position, depth - 1);
    position.Undo();
  }
  return counts;
}

}  // namespace tabiya
