// Searches that are about a forced win.
#pragma once

#include "engine/search/search.h"

namespace tabiya {

// Stops once the side to move wins in at most `turns`. If the usual search finds no such win, one
// that prunes nothing follows.
SearchResult SearchForMate(Searcher& searcher, const Position& position, SearchRequest request,
                           int turns);

// A search may know of a mate without having its whole line at hand. This adds the rest, as far as
// searches of `nodes` find it. Other lines stay as they are.
void CompleteMate(Position position, uint64_t nodes, Line& line);

}  // namespace tabiya
