// The methods on proposals.
#pragma once

#include "coordinator/rpc_table.h"

namespace tabiya {

namespace rpc {

inline constexpr Rpc<v1::ListProposalsRequest, v1::ListProposalsResponse> kListProposals{
    "Runs/ListProposals"};

}  // namespace rpc

void AddProposalsRpcs(RpcTable& rpcs, const ServiceContext& context);

}  // namespace tabiya
