// The rounds in which a book grows: which tasks come next, the searches that they need, and taking
// the results in. Rounds are taken in whole and in order, so a book depends on nothing but its
// settings.
#pragma once

#include "engine/book/graph.h"
#include "engine/search/search_query.h"

namespace tabiya::book {

// A round is planned while the one before it is still out.
inline constexpr int kRoundsOut = 2;

struct Task {
  enum Kind : uint8_t {
    kRoot,     // Search the root of an empty book.
    kExtend,   // Give `step` an edge: search its child, and the steps that are left.
    kRefresh,  // Search the node's outside again.
    kPlay,     // Play games from the node.
  };

  Kind kind = kRoot;
  NodeId node = 0;
  std::string step;
  uint64_t adds = 0;  // The key of the position that it brings into the book, if any.
};

struct Goal {
  // The work is below this position. The steps of its history go into the book first.
  Position line;
  // The size that the book is to have; or, with an aim to refresh, how many more to search again.
  int64_t positions = 0;
  size_t round = 0;
};

// `out` are the tasks that are planned and not yet taken in. Nothing, with none out, is the end.
absl::StatusOr<std::vector<Task>> PlanSearches(Graph& graph, const Goal& goal,
                                               const std::vector<Task>& out);

// Asked again just before the tasks are taken in, it gives no query that it did not give before.
absl::StatusOr<std::vector<SearchQuery>> QueriesOf(Graph& graph, const std::vector<Task>& tasks);

// With an answer for each query. Settles the graph.
absl::Status TakeIn(Graph& graph, const std::vector<Task>& tasks, std::vector<OutOfBook> answers);

}  // namespace tabiya::book
