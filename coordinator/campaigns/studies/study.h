// A fairness study. Its records are blocks of games, and it counts its progress in games.
#pragma once

#include "coordinator/access/caller.h"
#include "coordinator/campaigns/campaign.h"

namespace tabiya {

const Campaign& StudyCampaign();

absl::StatusOr<v1::StudyCost> EstimateStudy(db::Connection& connection, const Caller& caller,
                                            v1::RunSpec spec);

}  // namespace tabiya
