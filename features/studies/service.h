// What a study would cost.
#pragma once

#include "coordinator/rpc_table.h"

namespace tabiya {

namespace rpc {

inline constexpr Rpc<v1::RunSpec, v1::StudyCost> kEstimateStudy{"Runs/EstimateStudy"};

}  // namespace rpc

void AddStudiesRpcs(RpcTable& rpcs, const ServiceContext& context);

}  // namespace tabiya
