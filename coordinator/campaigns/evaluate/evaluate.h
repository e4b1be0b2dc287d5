// Searches each position of a run once, in the canonical form that it shares with its twins.
#pragma once

#include "coordinator/campaigns/campaign.h"

namespace tabiya {

const Campaign& EvaluateCampaign();

}  // namespace tabiya
