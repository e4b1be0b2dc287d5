#include "features/books/plan/sparring.h"

#include "base/random.h"
#include "base/status.h"
#include "engine/book/player.h"
#include "proto/games.h"

namespace tabiya::book {
namespace {

struct PracticeGame {
  NodeId at = 0;
  Color partner = kWhite;
  std::string reply;  // The partner's at that node, once it has come.
  uint64_t seed = 0;
};

// Says whether the game goes on at once, from another node.
bool PlayStep(const Graph& graph, PracticeGame& game, RoundOfTasks& round) {
  const Node& node = graph[game.at];
  std::string step = std::exchange(game.reply, "");
  if (node.actor == game.partner && step.empty()) {
    round.Add({Task::kSpar, node.id});
    return false;
  }
  const Position position = graph.PositionAt(node.id);
  if (step.empty()) {
    game.seed = Mix(game.seed);
    const SearchRequest request{.diversity = kDefaultDiversity, .seed = game.seed};
    step = position.Text(Probe(graph, position, request).value().lines[0].steps[0]);
  }
  const bool symmetric = CanonicalFormOf(position).symmetric;
  const auto edge = std::ranges::find_if(node.edges, [&](const Edge& each) {
    return each.step == step || each.step == MirroredIf(symmetric, step);
  });
  if (edge == node.edges.end()) {
    round.Add(TaskForStep(node, symmetric, step));
    return false;
  }
  game.at = edge->child;
  return true;
}

}  // namespace

absl::Status AddSparring(Graph& graph, NodeId start, const Sparring& sparring,
                         RoundOfTasks& round) {
  std::vector<PracticeGame> games;
  for (const Reply& reply : sparring.replies) {
    TABIYA_RETURN_IF_ERROR(graph.Load({reply.node}));
    games.push_back(
        {reply.node, graph[reply.node].actor, reply.step, Combine(sparring.seed, games.size())});
  }
  for (size_t i = 0; i < sparring.new_games; ++i) {
    const uint64_t seed = Combine(sparring.seed, games.size());
    const Color side = graph.header().aim.repertoire.value_or(kColors.at(seed % 2));
    games.push_back({start, ~side, "", seed});
  }
  std::set<NodeId> reached;
  while (!games.empty()) {
    std::vector<NodeId> ids(games.size());
    std::ranges::transform(games, ids.begin(), &PracticeGame::at);
    TABIYA_RETURN_IF_ERROR(graph.Load(std::move(ids)));
    for (PracticeGame& game : std::exchange(games, {})) {
      if (graph[game.at].IsOver()) continue;
      reached.insert(game.at);
      if (PlayStep(graph, game, round)) games.push_back(std::move(game));
    }
  }
  // These come last, since a step that was the best outside brings such a search with it.
  for (const NodeId id : reached) {
    const std::optional<OutOfBook>& outside = graph[id].outside;
    if (outside && graph.header().sources.at(outside->source).nodes < sparring.nodes)
      round.Add({Task::kRefresh, id});
  }
  return absl::OkStatus();
}

}  // namespace tabiya::book
