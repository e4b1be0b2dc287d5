// Puts the parts of the feature together.
#include "client/feature.h"

#include "features/games/command/commands.h"
#include "features/games/kind/games.h"
#include "features/games/output/games.h"

namespace tabiya::features::games {
namespace {

RunOutput OutputNamed(const char* kind) {
  return {.kind = kind,
          .describe = DescribeGames,
          .records = PrintGames,
          .summary = PrintGamesSummary,
          .positions = PrintGamePositions};
}

}  // namespace

Feature Make() {
  return {.coordinator = {.kinds = {&SelfPlayKind(), &MatchKind()}},
          .commands = {SelfPlayCommand, MatchCommand},
          .outputs = {OutputNamed("selfplay"), OutputNamed("match")}};
}

}  // namespace tabiya::features::games
