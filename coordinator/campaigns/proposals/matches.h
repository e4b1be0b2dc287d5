// Whole two-board matches of Proposal Chess.
#pragma once

#include "coordinator/campaigns/campaign.h"

namespace tabiya {

const Campaign& ProposalMatchesCampaign();

}  // namespace tabiya
