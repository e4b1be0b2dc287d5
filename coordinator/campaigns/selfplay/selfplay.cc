#include "coordinator/campaigns/selfplay/selfplay.h"

#include "coordinator/campaigns/games.h"

namespace tabiya {
namespace {

class SelfPlay : public GamesCampaign {
 public:
  SelfPlay() : GamesCampaign(/*games_per_start=*/1) {}
  const char* kind() const override { return "selfplay"; }
};

}  // namespace

const Campaign& SelfPlayCampaign() {
  static const SelfPlay kCampaign;
  return kCampaign;
}

}  // namespace tabiya
