#include "engine/rules/pie.h"

namespace tabiya {

std::vector<Position> PlacementsFrom(Position position) {
  position.Play(Step(Step::kDemand));
  std::vector<Position> placed;
  for (Step step : position.Steps()) placed.emplace_back(position).Play(step);
  return placed;
}

std::vector<Position> FirstPlacements(const RuleSet& rule_set) {
  std::vector<Position> placed = PlacementsFrom(Position::FromFen(rule_set, "").value());
  std::erase_if(placed,
                [](const Position& each) { return FileOf(each.history().back().to()) >= kFileE; });
  return placed;
}

}  // namespace tabiya
