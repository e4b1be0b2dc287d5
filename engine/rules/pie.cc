#include "engine/rules/pie.h"

#include <set>

namespace tabiya {
namespace {

void AddWhitesChoices(const Position& position, std::vector<Position>& offers) {
  if (position.ToAct() != Actor::kWhite || position.Ending()) return offers.push_back(position);
  for (Step step : position.Steps()) {
    Position next = position;
    next.Play(step);
    AddWhitesChoices(next, offers);
  }
}

}  // namespace

std::vector<Position> PlacementsFrom(Position position) {
  position.Play(Step(Step::kDemand));
  std::vector<Position> placed;
  for (Step step : position.Steps()) placed.emplace_back(position).Play(step);
  return placed;
}

std::vector<Position> FirstOffers(const RuleSet& rule_set) {
  const Position start = Position::FromFen(rule_set, "").value();
  std::vector<Position> offers;
  if (OffersPlacements(rule_set)) {
    offers = PlacementsFrom(start);
    std::erase_if(
        offers, [](const Position& each) { return FileOf(each.history().back().to()) >= kFileE; });
    return offers;
  }
  AddWhitesChoices(start, offers);
  std::set<uint64_t> seen;
  std::erase_if(offers, [&](const Position& each) {
    return !seen.insert(Position::FromFen(rule_set, each.Fen())->Canonical().first.Key()).second;
  });
  return offers;
}

}  // namespace tabiya
