// The Tables service.
#pragma once

#include "coordinator/rpc_table.h"

namespace tabiya {

void AddTablesRpcs(RpcTable& rpcs, const ServiceContext& context);

}  // namespace tabiya
