// The Tables service.
#pragma once

#include "coordinator/rpc_table.h"

namespace tabiya {

// What the players and spectators of a table call, and what its host or an arbiter does.
void AddPlayRpcs(RpcTable& rpcs, const ServiceContext& context);
void AddHostRpcs(RpcTable& rpcs);

}  // namespace tabiya
