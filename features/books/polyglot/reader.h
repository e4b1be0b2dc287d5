// A Polyglot file as a book. The file has moves and no positions, so they are found by playing the
// moves from a root.
#pragma once

#include "engine/book/graph.h"

namespace tabiya::book {

struct PolyglotBook {
  Graph graph;
  // Entries with a weight that no line from the root reaches, or whose move is illegal.
  int64_t left_out = 0;
};

// The file has no values either. Each position gets that of a token search, until it is refreshed.
absl::StatusOr<PolyglotBook> ParsePolyglot(absl::string_view bytes, const Position& root);

}  // namespace tabiya::book
