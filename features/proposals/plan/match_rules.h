// What the players of a proposal match decide by themselves, and how the match is scored.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/random.h"
#include "tabiya/v1/proposals.pb.h"

namespace tabiya {

// What a player has found out about a candidate.
struct Prepared {
  v1::Line deep;
  v1::Line quick;  // It expects the other player to see as much as it would itself.
};

// The indices of the `variety` candidates, or fewer, that suit a strategy best.
std::vector<size_t> Shortlist(v1::Proposer::Strategy strategy, std::span<const Prepared> candidates,
                              size_t variety);

// While the bids are equal, each player bids again, up to ten points lower but never zero.
std::array<uint32_t, 2> SettleBids(std::array<uint32_t, 2> bids, Random& random);

// The player's budget, scaled by `role_time` and by `bid`, which are both percentages.
v1::Player BudgetOf(const v1::Proposer& player, uint32_t role_time, uint32_t bid);

// Sets the totals and the score of a match from its boards and bids.
void ScoreMatch(double chooser_weight, v1::ProposalMatch& match);

}  // namespace tabiya
