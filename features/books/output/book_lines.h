// The most important lines of a whole book on standard output, from a position that it has.
#pragma once

#include "engine/book/graph.h"

namespace tabiya {

// One game with variations. Each position is gone into once, by its most important line.
absl::Status PrintBookPgn(const std::string& name, book::Graph& graph, const Position& start,
                          size_t positions);

struct StartFilter {
  size_t count = 0;
  size_t least_turns = 0;
  double margin = 0;          // Of the expected score, around a half.
  size_t least_distance = 0;  // In squares, between any two.
};

// EPD. None of the positions is on the line to another.
absl::Status PrintBookStarts(book::Graph& graph, const Position& start, const StartFilter& filter);

}  // namespace tabiya
