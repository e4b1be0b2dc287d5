// The calls on stored nets, and what becomes of nets when their runs go.
#pragma once

#include "coordinator/rpc_table.h"

namespace tabiya {

namespace rpc {

inline constexpr Rpc<v1::Net, v1::NetInfo> kPutNet{"Runs/PutNet"};
inline constexpr Rpc<v1::ListNetsRequest, v1::ListNetsResponse> kListNets{"Runs/ListNets"};
inline constexpr Rpc<v1::PromoteRequest, v1::NetInfo> kPromote{"Runs/Promote"};

}  // namespace rpc

inline v1::NetId IdOfNet(const std::string& name_or_hash) {
  v1::NetId id;
  id.set_net(name_or_hash);
  return id;
}

inline v1::PromoteRequest Promotion(const std::string& name, int64_t match) {
  v1::PromoteRequest request;
  request.set_name(name);
  request.set_run(match);
  return request;
}

Extension NetsExtension();

}  // namespace tabiya
