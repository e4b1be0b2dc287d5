// Positions for the engine's tests.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/random.h"
#include "engine/rules/position.h"

namespace tabiya {

inline Position At(const std::string& rule_set, const std::string& fen = "",
                   const std::string& steps = "") {
  return Position::FromSteps(RuleSet::Parse(rule_set).value(), fen, steps).value();
}

// Every registered variant with its defaults and with each other value of each option, and some
// combinations that change the game more than their parts do.
inline std::vector<std::string> EveryRuleSet() {
  std::vector<std::string> names;
  for (const Variant& variant : Variants()) {
    names.push_back(variant.name);
    for (const VariantOption& option : variant.options) {
      // Of a number's many values, two stand for all.
      for (size_t i = 1; i < (option.values.size() > 4 ? 3 : option.values.size()); ++i) {
        names.push_back(variant.name + ":" + option.name + "=" + option.values[i]);
      }
    }
  }
  const std::string menus = "knights=NN/C,bishops=B2Z/G,rooks=RD/WH,queens=K/DDAA";
  names.insert(names.end(), {"antiprechess:advanced=true,pawnless=true," + menus,
                             "balanced:points=9/7/6,bare_king=ends",
                             "delay:rules=keep_legal,delays=opponent,special=true",
                             "delay:rules=keep_legal,delays=die,die=0/1/2/3/3/3",
                             "delay:rules=partial,delays=die,special=true"});
  return names;
}

inline std::string TestNameOf(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  for (char& c : name) c = absl::ascii_isalnum(c) ? c : '_';
  return name;
}

// Calls `visit` at each state of seeded random games, the last included. Half of the games favour
// captures, which is how random play reaches endings.
template <typename Visit>
void ForRandomStates(const std::string& rule_set, int games, size_t most_steps, Visit visit) {
  for (int game = 0; game < games; ++game) {
    Random random(game);
    Position position = At(rule_set);
    while (!testing::Test::HasFailure()) {
      SCOPED_TRACE(position.Fen());
      visit(position);
      if (position.Ending() || position.history().size() == most_steps) break;
      const std::vector<Step> steps = position.Steps();
      Step step = steps[random.Below(steps.size())];
      for (int tries = game % 2 * 6; tries > 0 && position.board().Victim(step) == kNoType;
           --tries) {
        step = steps[random.Below(steps.size())];
      }
      position.Play(step);
    }
  }
}

}  // namespace tabiya
