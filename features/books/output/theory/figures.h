// What the free games show at a glance, with no regard to their results.
#pragma once

#include "features/books/theory/entering.h"
#include "report/objects.h"

namespace tabiya::theory {

// The template's `maps`, `rates` and `set_ups`.
Object EntryMaps(const std::vector<Game>& games);
Object HandRates(const std::vector<Game>& games);
Object SetUpValues(const std::vector<Game>& games);

}  // namespace tabiya::theory
