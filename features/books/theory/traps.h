// The likely steps that a book punishes.
#pragma once

#include "engine/book/graph.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya::theory {

// Up to ten, of those that either side's repertoire meets. It prefers those that plainly lose
// material, in different ways, and then those that cost the most games.
absl::StatusOr<std::vector<v1::TheoryBlock::Trap>> TrapsIn(book::Graph& graph,
                                                           const Position& start);

}  // namespace tabiya::theory
