#include "coordinator/boards/opponent.h"

#include "base/status.h"
#include "engine/play/dice.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {

SearchResult Think(const Position& position, uint64_t nodes, uint64_t seed) {
  return Searcher(TableKibibytesFor(nodes))
      .Search(
          position,
          {.nodes = nodes, .diversity = kDefaultDiversity, .seed = Combine(seed, position.Key())});
}

absl::StatusOr<v1::Steps> ReplyTo(const v1::ReplyRequest& request) {
  if (request.nodes() == 0 || request.nodes() > kMaxOpponentNodes)
    return Invalid("the engine has from 1 to ", kMaxOpponentNodes, " nodes");
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the length of the steps", request.steps().size(), kMaxRecordBytes));
  TABIYA_ASSIGN_OR_RETURN(Position position, PositionOf(request));
  const size_t given = position.history().size();
  const Actor engine = request.engine_plays() == v1::COLOUR_WHITE ? Actor::kWhite : Actor::kBlack;
  while (!position.Ending() && (position.ToAct() == engine || position.ToAct() == Actor::kChance)) {
    Random dice(Combine(request.seed(), position.history().size()));
    position.Play(position.ToAct() == engine
                      ? Think(position, request.nodes(), request.seed()).lines[0].steps[0]
                      : Roll(position, dice));
  }
  const std::vector<Step> all = position.history();
  while (position.history().size() > given) position.Undo();
  v1::Steps reply;
  reply.set_steps(position.Text(std::span(all).subspan(given)));
  return reply;
}

}  // namespace tabiya
