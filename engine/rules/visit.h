// From a Position to its concrete game type, once per job instead of once per node.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/rules/position.h"
#include "engine/rules/registry.h"

namespace tabiya {

struct RuleSet::Contents {
  std::string name;
  AnyGame game;
};

template <Game G>
struct StatesOf {
  const G* game;                          // Owned by the position's rule set.
  std::vector<typename G::State> states;  // One more than the steps played; the last is current.
};

template <typename... Games>
std::variant<StatesOf<Games>...> StatesOfAny(const std::variant<Games...>&);

struct Position::States {
  decltype(StatesOfAny(std::declval<AnyGame>())) any;
};

// Calls function(game, states).
template <typename Function>
decltype(auto) VisitGame(const Position& position, Function function) {
  return std::visit([&](const auto& of) -> decltype(auto) { return function(*of.game, of.states); },
                    position.states().any);
}

}  // namespace tabiya
