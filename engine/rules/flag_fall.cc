#include "engine/rules/flag_fall.h"

#include <unordered_set>

#include "engine/rules/visit.h"

namespace tabiya {
namespace {

constexpr size_t kMostStatesTried = 100'000;

template <Game G>
bool MayStillWin(const G& game, const typename G::State& start, Color color) {
  std::vector<typename G::State> open = {start};
  std::unordered_set<uint64_t> seen = {game.Key(start)};
  while (!open.empty() && seen.size() < kMostStatesTried) {
    const typename G::State state = open.back();
    open.pop_back();
    StepList steps;
    game.AddSteps(state, GenType::kAll, kEverySquare, steps);
    const Outcome ending =
        steps.empty() ? game.WithoutSteps(state) : game.Drawn(state, Reason::kRepetition);
    if (ending.PointsOf(color) > kDrawPoints) return true;
    if (game.LacksWinningMaterial(state, color)) continue;
    for (const Step step : steps) {
      typename G::State next = state;
      game.Play(next, step);
      if (seen.insert(game.Key(next)).second) open.push_back(next);
    }
  }
  return !open.empty();
}

}  // namespace

int PointsAtFlagFall(const Position& position, Color flagged) {
  const bool loses = VisitGame(position, [&](const auto& game, const auto& states) {
    return MayStillWin(game, states.back(), ~flagged);
  });
  return loses ? Outcome::Win(~flagged, Reason::kCheckmate, position.WinPoints()).white_points
               : kDrawPoints;
}

}  // namespace tabiya
