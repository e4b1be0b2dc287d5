#include "features/games/kind/selfplay.h"

#include "features/games/kind/games.h"

namespace tabiya {
namespace {

class SelfPlayRuns : public GamesKind {
 public:
  SelfPlayRuns() : GamesKind(/*games_per_start=*/1) {}
  const char* name() const override { return "selfplay"; }
};

}  // namespace

const RunKind& SelfPlayKind() {
  static const SelfPlayRuns kKind;
  return kKind;
}

}  // namespace tabiya
