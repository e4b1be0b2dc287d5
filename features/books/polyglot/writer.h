// A book of chess as a Polyglot file.
#pragma once

#include "engine/book/graph.h"

namespace tabiya::book {

// Of a whole book of chess. The best step has a weight of 100, and the others one that falls to
// nothing at 25 centipawns worse.
absl::StatusOr<std::string> FormatPolyglot(const Graph& book);

}  // namespace tabiya::book
