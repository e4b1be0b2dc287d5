// Growth along whole lines: those that a user gives, and the book's own main lines.
#pragma once

#include "features/books/plan/task.h"

namespace tabiya::book {

// How far the book follows a line.
struct Followed {
  std::vector<NodeId> nodes;    // From the line's start.
  std::optional<Task> missing;  // For its next step.
};

absl::StatusOr<std::vector<Followed>> Follow(Graph& graph, std::span<const Position> lines);

// Extends the main lines of the ten best steps from `start`, the shortest first, by up to `count`
// tasks, unless the book has `depth` steps of them.
absl::Status AddMainLines(Graph& graph, NodeId start, size_t depth, size_t count,
                          RoundOfTasks& round);

}  // namespace tabiya::book
