// Growth towards what will be played: the steps by which the most games would leave the book.
#pragma once

#include "features/books/plan/task.h"

namespace tabiya::book {

// Adds the tasks for up to `count` positions below `start`, for each side's repertoire or for the
// one that the book is aimed at. `played` has a node for each time that a user's game was there;
// they count together as much as `start` does.
absl::Status AddLikelySteps(Graph& graph, NodeId start, const std::vector<NodeId>& played,
                            size_t count, RoundOfTasks& round);

}  // namespace tabiya::book
