#include "features/proposals/service/rpcs.h"

#include "features/proposals/service/listing.h"
#include "features/proposals/service/screening.h"

namespace tabiya {

void AddProposalsRpcs(RpcTable& rpcs, const ServiceContext& /*context*/) {
  rpcs.AddTransaction(rpc::kListProposals, kUserReads, ListProposals);
  rpcs.Add(Rpc<v1::ScreenRequest, v1::Screening>{"Boards/Screen"}, kUserReadsMuch, ScreenFile);
}

}  // namespace tabiya
