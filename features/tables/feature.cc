// Puts the parts of the feature together.
#include "client/feature.h"

#include "features/tables/service/service.h"

namespace tabiya::features::tables {

Feature Make() {
  return {.coordinator = {.add_rpcs = [](RpcTable& rpcs, const ServiceContext& context) {
            AddPlayRpcs(rpcs, context);
            AddHostRpcs(rpcs);
          }}};
}

}  // namespace tabiya::features::tables
