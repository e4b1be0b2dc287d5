// A run that grows a book, or searches its positions again.
#pragma once

#include "coordinator/campaigns/campaign.h"

namespace tabiya {

const Campaign& GrowCampaign();

}  // namespace tabiya
