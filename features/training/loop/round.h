// One round of the training loop: play, train, match against the current net, and promote on a
// pass.
#pragma once

#include <optional>
#include <string>

#include "client/follow.h"
#include "features/training/loop/fit.h"

namespace tabiya {

struct Loop {
  std::string name;     // That the current net has.
  std::string against;  // The current net until some net has won the name.
  uint64_t games = 0;
  uint64_t nodes = 0;
  uint64_t match_games = 0;
  double elo = 0;  // The lead that the test looks for.
  WorkFlags work;
  // Its runs grow by one each round. With no `from`, training starts from the current net.
  FitRequest fit;
};

struct LoopRound {
  Fit fit;
  v1::Run match;
  v1::Summary summary;
  bool promoted = false;
};

// Nothing if Ctrl-C was pressed.
absl::StatusOr<std::optional<LoopRound>> PlayRound(const Session& session, Loop& loop, int round);

}  // namespace tabiya
