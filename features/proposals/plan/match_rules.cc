#include "features/proposals/plan/match_rules.h"

#include <algorithm>

#include "features/proposals/plan/preference.h"
#include "proto/games.h"

namespace tabiya {
namespace {

constexpr double kMinGamble = 0.02;
constexpr uint64_t kPerCent = 100;

}  // namespace

std::vector<size_t> Shortlist(v1::Proposer::Strategy strategy, std::span<const Prepared> candidates,
                              size_t variety) {
  std::vector<size_t> places;
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (strategy != v1::Proposer::STRATEGY_GAMBLE ||
        IsMisjudged(candidates[i].quick, candidates[i].deep, kMinGamble))
      places.push_back(i);
  }
  if (places.empty() && strategy == v1::Proposer::STRATEGY_GAMBLE)
    return Shortlist(v1::Proposer::STRATEGY_EQUAL, candidates, variety);
  const int sign = strategy == v1::Proposer::STRATEGY_EQUAL ? 1 : -1;
  std::ranges::stable_sort(places, {}, [&](size_t i) { return sign * LeadOf(candidates[i].deep); });
  places.resize(std::min(places.size(), variety));
  return places;
}

std::array<uint32_t, 2> SettleBids(std::array<uint32_t, 2> bids, Random& random) {
  while (bids[0] == bids[1]) {
    const int highest = std::max(static_cast<int>(bids[0]), 11);
    for (uint32_t& bid : bids) bid = highest - random.Below(11);
  }
  return bids;
}

v1::Player BudgetOf(const v1::Proposer& player, uint32_t role_time, uint32_t bid) {
  const auto cut = [&](uint64_t amount) {
    return amount == 0 ? 0
                       : std::max<uint64_t>(amount * role_time * bid / (kPerCent * kPerCent), 1);
  };
  v1::Player budget;
  budget.set_diversity(kDefaultDiversity);
  budget.set_nodes(cut(player.nodes()));
  if (!player.has_clock()) return budget;
  v1::Clock& clock = *budget.mutable_clock();
  clock.set_milliseconds(cut(player.clock().milliseconds()));
  clock.set_increment_milliseconds(cut(player.clock().increment_milliseconds()));
  clock.set_delay_milliseconds(cut(player.clock().delay_milliseconds()));
  return budget;
}

void ScoreMatch(double chooser_weight, v1::ProposalMatch& match) {
  const double first_proposed = match.boards(0).proposer_points() / double{kFullPoints};
  const double second_proposed = match.boards(1).proposer_points() / double{kFullPoints};
  match.set_first_total(first_proposed + chooser_weight * (1 - second_proposed));
  match.set_second_total(second_proposed + chooser_weight * (1 - first_proposed));
  // The totals differ by (1 + weight) times this, so no weight changes the winner.
  double lead = first_proposed - second_proposed;
  if (lead == 0) lead = static_cast<double>(match.second_bid()) - match.first_bid();
  match.set_first_score(lead == 0 ? 0.5 : lead > 0 ? 1 : 0);
}

}  // namespace tabiya
