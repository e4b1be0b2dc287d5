// Puts the parts of the feature together.
#include "client/feature.h"

#include "features/tables/service.h"

namespace tabiya::features::tables {

Feature Make() { return {.coordinator = {.add_rpcs = AddTablesRpcs}}; }

}  // namespace tabiya::features::tables
