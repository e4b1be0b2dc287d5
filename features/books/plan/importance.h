// Drop-out order (Lincke, 2000): a line matters the less, the longer it is and the more it
// concedes.
#pragma once

#include "engine/book/graph.h"

namespace tabiya::book {

// Up to `count` nodes at or below `start` whose own work is the cheapest to reach, cheapest first.
// It reads little more than the lines that lead to them.
absl::StatusOr<std::vector<NodeId>> CheapestWork(Graph& graph, NodeId start, size_t count,
                                                 const std::set<NodeId>& busy);

// A node, and the last step of the cheapest line to it.
struct Reached {
  NodeId node = 0;
  int from = -1;  // The place in the list of the node before; none for the start.
  int edge = 0;   // Of that node.
};

// Up to `count` nodes from `start` on, cheapest to reach first.
absl::StatusOr<std::vector<Reached>> MostImportant(Graph& graph, NodeId start, size_t count);

}  // namespace tabiya::book
