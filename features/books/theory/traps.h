// The likely steps that a book punishes.
#pragma once

#include "engine/book/graph.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya::theory {

// Up to ten, of those that either side's repertoire meets. Those that cost the most games come
// first, and no two have the same mistake or the same answer.
absl::StatusOr<std::vector<v1::TheoryBlock::Trap>> TrapsIn(book::Graph& graph,
                                                           const Position& start);

}  // namespace tabiya::theory
