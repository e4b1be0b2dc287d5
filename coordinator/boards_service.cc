#include "coordinator/boards/opponent.h"
#include "coordinator/boards/view.h"
#include "coordinator/rpc_table.h"

namespace tabiya {

void AddBoardsRpcs(RpcTable& rpcs) {
  constexpr Access kAnyToken = {.seats = true, .only_reads = true};
  rpcs.Add(Rpc<v1::ListVariantsRequest, v1::VariantList>{"Boards/ListVariants"}, kAnyToken,
           [](const v1::ListVariantsRequest&) { return DescribeVariants(); });
  rpcs.Add(Rpc<v1::ShowRequest, v1::BoardView>{"Boards/Show"}, kAnyToken, ShowBoard);
  rpcs.Add(Rpc<v1::ReplyRequest, v1::Steps>{"Boards/Reply"}, kUserActsMuch, ReplyTo);
}

}  // namespace tabiya
