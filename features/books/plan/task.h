// One piece of work on a book.
#pragma once

#include <map>

#include "engine/book/graph.h"

namespace tabiya::book {

struct Task {
  enum Kind : uint8_t {
    kRoot,     // Search the root of an empty book.
    kExtend,   // Give `step` an edge: search its child, and the steps that are left.
    kRefresh,  // Search the node's outside again.
    kPlay,     // Play games from the node.
    kAdd,      // As kExtend, for a step that is not the best outside, which therefore stands.
    kSpar,     // Have the sparring partner take a step at the node. It changes nothing.
  };

  Kind kind = kRoot;
  NodeId node = 0;
  std::string step;
  uint64_t adds = 0;  // The key of the position that it brings into the book, if any.

  bool MakesAnEdge() const { return kind == kExtend || kind == kAdd; }
  bool HasAChild() const { return kind == kRoot || MakesAnEdge(); }
  bool SearchesOutside() const { return kind == kExtend || kind == kRefresh; }
};

// The task that gives a step of a node an edge. The node's form is `symmetric`, or not.
Task TaskForStep(const Node& node, bool symmetric, const std::string& step);

// The tasks of a round. A search of a node's outside must know all of the node's edges, so it is
// the only task under way that changes its node.
class RoundOfTasks {
 public:
  // `out` are the tasks that are planned and not yet taken in.
  explicit RoundOfTasks(const std::vector<Task>& out);

  // Says whether there was room for it on its node.
  bool Add(const Task& task);
  std::set<NodeId> BusyNodes() const;
  const std::vector<Task>& tasks() const { return tasks_; }

 private:
  std::multimap<NodeId, Task> under_way_;
  std::vector<Task> tasks_;
};

}  // namespace tabiya::book
