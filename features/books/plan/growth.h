// The rounds in which a book grows: which tasks come next, the searches that they need, and taking
// the results in. Rounds are taken in whole and in order, so a book depends on nothing but its
// settings.
#pragma once

#include "engine/search/search_query.h"
#include "features/books/plan/sparring.h"

namespace tabiya::book {

// A round is planned while the one before it is still out.
inline constexpr int kRoundsOut = 2;

// In the order of the enum in Grow.
enum class Towards : uint8_t {
  kBoth,       // In turn, a part of the book at a time.
  kBest,       // By drop-out expansion.
  kLikely,     // By the traffic of each side's repertoire.
  kMainLines,  // Until they have Goal::depth steps.
  kSparring,   // Along practice games against an engine.
};

struct Goal {
  // The work is below this position. The steps of its history go into the book first.
  Position line;
  // The size that the book is to have; or, with an aim to refresh, how many more to search again.
  int64_t positions = 0;
  size_t round = 0;
  Towards towards = Towards::kBest;
  size_t depth = 0;
  // A user's own, from positions of the book. Their steps go in before any that the book picks.
  std::vector<Position> games;
  Sparring sparring;
};

// `out` are the tasks that are planned and not yet taken in. Nothing, with none out, is the end.
absl::StatusOr<std::vector<Task>> PlanSearches(Graph& graph, const Goal& goal,
                                               const std::vector<Task>& out);

// Asked again just before the tasks are taken in, it gives no query that it did not give before.
absl::StatusOr<std::vector<SearchQuery>> QueriesOf(Graph& graph, const std::vector<Task>& tasks);

// With an answer for each query. Settles the graph.
absl::Status TakeIn(Graph& graph, const std::vector<Task>& tasks, std::vector<OutOfBook> answers);

}  // namespace tabiya::book
