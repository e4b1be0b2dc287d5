#include "features/books/plan/traffic.h"

#include "base/random.h"
#include "base/status.h"

namespace tabiya::book {
namespace {

// What a repertoire concedes at one step in order to keep to its system, in centipawns; and what it
// concedes if the opponent has given that much away.
constexpr Score kMargin = 12;
constexpr Score kMarginWhenAhead = 35;
constexpr size_t kStepsTried = 2;
// So that games do not go round a cycle for ever.
constexpr double kKeptOnACycle = 0.8;

uint64_t KeyOfPieces(const Board& board, Color side) {
  uint64_t key = 0;
  for (PieceType type : kTypesByRank) key = Combine(key, board.Men(side, type));
  return key;
}

}  // namespace

Traffic::Traffic(Graph& graph, Color side, NodeId start)
    : graph_(graph), side_(side), at_start_(SignOf(side) * graph[start].Value()) {
  AddGames(start, 1);
}

absl::Status Traffic::SpreadDownTo(double least) {
  while (spread_ >= least) {
    std::vector<NodeId> wave;
    for (const auto& [id, games] : waiting_) {
      if (games.Mean() >= spread_) wave.push_back(id);
    }
    std::ranges::stable_sort(wave, std::greater(), [&](NodeId id) { return waiting_[id].Mean(); });
    TABIYA_RETURN_IF_ERROR(SendOn(wave));
    if (wave.empty()) spread_ /= 2;
  }
  return absl::OkStatus();
}

absl::Status Traffic::SendOn(const std::vector<NodeId>& wave) {
  TABIYA_RETURN_IF_ERROR(graph_.Load(wave));
  std::vector<NodeId> candidates;
  for (const NodeId id : wave) {
    for (const Edge& edge : graph_[id].edges) {
      if (graph_[id].actor == side_ && IsGoodEnough(graph_[id], edge))
        candidates.push_back(edge.child);
    }
  }
  TABIYA_RETURN_IF_ERROR(graph_.Load(std::move(candidates)));
  for (const NodeId id : wave) {
    const Node& node = graph_[id];
    ByPlayers games = waiting_.extract(id).mapped();
    const auto [place, is_new] = stops_.try_emplace(id);
    Stop& stop = place->second;
    stop.games += games;
    if (node.IsOver()) continue;
    if (is_new && node.actor == side_) Choose(node, games.Mean(), stop);
    if (is_new && node.actor != side_) stop.shares = SharesAt(node, graph_.PositionAt(id));
    if (node.cyclic) games = games * ByPlayers{kKeptOnACycle, kKeptOnACycle};
    if (stop.choice != nullptr) waiting_[stop.choice->child] += games;
    for (const Share& share : stop.shares) {
      if (share.edge != nullptr) waiting_[share.edge->child] += games * share.of;
    }
  }
  return absl::OkStatus();
}

bool Traffic::IsGoodEnough(const Node& node, const Edge& edge) const {
  const Score best = SignOf(side_) * node.Value();
  return SignOf(side_) * edge.below.score >=
         (IsDecisive(best)
              ? best
              : std::max(best - kMarginWhenAhead, std::min(best, at_start_) - kMargin));
}

// Of the steps that are good enough, the one that the side takes most often with its pieces
// standing so, whatever the opponent has done. The opponent's orders of the same steps then
// transpose.
void Traffic::Choose(const Node& node, double games, Stop& stop) {
  const Position position = graph_.PositionAt(node.id);
  std::map<std::string, double>& usual = system_[KeyOfPieces(position.board(), side_)];
  const auto use_of = [&](const std::string& step) {
    return usual.contains(step) ? usual[step] : 0;
  };
  const auto merit = [&](const Edge& edge) {
    return std::tuple(use_of(edge.step), graph_[edge.child].Positions(),
                      SignOf(side_) * edge.below.score);
  };
  for (const Edge& edge : node.edges) {
    if (IsGoodEnough(node, edge) && (stop.choice == nullptr || merit(edge) > merit(*stop.choice)))
      stop.choice = &edge;
  }
  if (stop.choice == nullptr) stop.to_try = node.outside->FirstStep();

  std::vector<std::pair<std::string, double>> ranked(usual.begin(), usual.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, double>::second);
  const bool symmetric = CanonicalFormOf(position).symmetric;
  for (const auto& [step, use] : std::span(ranked).first(std::min(ranked.size(), kStepsTried))) {
    if (stop.choice != nullptr && use <= use_of(stop.choice->step)) break;
    if (std::ranges::count(node.edges, step, &Edge::step) > 0 ||
        std::ranges::count(node.edges, MirroredIf(symmetric, step), &Edge::step) > 0 ||
        !position.Find(step).ok())
      continue;
    stop.to_try = step;
    break;
  }
  if (stop.choice == nullptr) return;
  usual[stop.choice->step] += games;
  system_[KeyOfPieces(position.board().Transformed({.mirror = true}), side_)]
         [MirroredIf(true, stop.choice->step)] += games;
}

}  // namespace tabiya::book
