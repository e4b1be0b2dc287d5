// Pairs of games between two players, to a fixed number or to a sequential test's verdict.
#pragma once

#include "coordinator/campaigns/campaign.h"

namespace tabiya {

const Campaign& MatchCampaign();

}  // namespace tabiya
