#include "features/books/plan/importance.h"

#include <queue>
#include <tuple>

#include "base/status.h"

namespace tabiya::book {
namespace {

// A node's own work, or whatever is below a node that is yet to be opened.
struct Prospect {
  Cost total = 0;
  bool closed = false;
  Cost to_come = 0;
  NodeId node = 0;

  auto operator<=>(const Prospect&) const = default;
};

}  // namespace

// A*, with the backed-up costs as its estimate. Nodes are opened in waves so as to be read
// together.
absl::StatusOr<std::vector<NodeId>> CheapestWork(Graph& graph, NodeId start, size_t count,
                                                 const std::set<NodeId>& busy) {
  const Aim& aim = graph.header().aim;
  std::set<Prospect> prospects;
  std::unordered_map<NodeId, Prospect> prospect_of;
  std::unordered_map<NodeId, Cost> cost_to = {{start, 0}};
  const auto offer = [&](const Prospect& prospect) {
    prospects.insert(prospect_of[prospect.node] = prospect);
  };
  const auto withdraw = [&](NodeId id) {
    if (const auto old = prospect_of.extract(id)) prospects.erase(old.mapped());
  };
  offer({.closed = true, .node = start});
  while (true) {
    std::vector<NodeId> first;
    std::vector<NodeId> closed;
    for (auto next = prospects.begin(); next != prospects.end() && first.size() < count; ++next) {
      first.push_back(next->node);
      if (next->closed) closed.push_back(next->node);
    }
    if (closed.empty()) return first;
    TABIYA_RETURN_IF_ERROR(graph.Load(closed));
    for (NodeId id : closed) {
      withdraw(id);
      const Node& node = graph[id];
      const Cost so_far = cost_to[id];
      if (const Cost total = so_far + node.OwnCost(aim); total < kNever && !busy.contains(id))
        offer({.total = total, .node = id});
      const Score value = node.Value();
      for (const Edge& edge : node.edges) {
        const Cost cost = so_far + node.CostOfStep(aim, value, edge.below.score);
        if (cost >= kNever - edge.below.cost) continue;
        Cost& known = cost_to.try_emplace(edge.child, kNever).first->second;
        if (cost >= known) continue;
        known = cost;
        withdraw(edge.child);
        offer({cost + edge.below.cost, true, edge.below.cost, edge.child});
      }
    }
  }
}

absl::StatusOr<std::vector<Reached>> MostImportant(Graph& graph, NodeId start, size_t count) {
  using Way = std::tuple<Cost, NodeId, int, int>;
  std::priority_queue<Way, std::vector<Way>, std::greater<>> ways;
  ways.emplace(0, start, -1, 0);
  std::set<NodeId> seen;
  std::vector<Reached> reached;
  while (!ways.empty() && reached.size() < count) {
    const auto [so_far, id, from, by] = ways.top();
    ways.pop();
    if (!seen.insert(id).second) continue;
    TABIYA_RETURN_IF_ERROR(graph.Load({id}));
    const Node& node = graph[id];
    const Score value = node.Value();
    for (int i = 0; i < std::ssize(node.edges); ++i) {
      const Edge& edge = node.edges[i];
      const Cost cost = so_far + node.CostOfStep(graph.header().aim, value, edge.below.score);
      if (cost < kNever) ways.emplace(cost, edge.child, std::ssize(reached), i);
    }
    reached.push_back({id, from, by});
  }
  return reached;
}

}  // namespace tabiya::book
