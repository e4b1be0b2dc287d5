// Judges each of a run's positions as a proposal, and keeps the answers in the database of them.
#pragma once

#include "coordinator/campaigns/campaign.h"

namespace tabiya {

const Campaign& JudgeCampaign();

}  // namespace tabiya
