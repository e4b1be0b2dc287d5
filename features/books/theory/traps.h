// The likely steps that a book punishes.
#pragma once

#include "coordinator/planning/inquiry.h"
#include "engine/book/graph.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya::theory {

using Trap = v1::TheoryBlock::Trap;

// A shortlist, of those that either side's repertoire meets, by the book's own values and lines.
absl::StatusOr<std::vector<Trap>> TrapsIn(book::Graph& graph, const Position& start);

// Up to ten that a search of `nodes` bears out, with its values and lines. Like the shortlist, it
// prefers those that plainly lose material, in different ways and for both colours, and then those
// that cost the most games.
Eventual<std::vector<Trap>> Confirmed(std::span<const Trap> traps, Inquiry& inquiry,
                                      uint64_t nodes);

}  // namespace tabiya::theory
