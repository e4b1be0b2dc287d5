#include "coordinator/job_files.h"
#include "coordinator/rpc_table.h"
#include "db/book_files.h"
#include "db/leases.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {
namespace {

absl::Status CheckMayFetch(db::Connection& connection, const Caller& caller,
                           const std::string& hash) {
  return caller.IsAdmin() ? absl::OkStatus() : db::CheckNeedsFile(connection, caller.owner, hash);
}

}  // namespace

void AddWorkRpcs(RpcTable& rpcs, const ServiceContext& context, Acceptor& attendance) {
  constexpr Access kWorker = {v1::ROLE_WORKER};
  rpcs.AddAsynchronous(Rpc<v1::WorkerMessage, v1::CoordinatorMessage>{"Work/Attend"}, attendance);
  rpcs.AddTransaction(Rpc<v1::NetId, v1::Net>{"Work/GetNet"}, kWorker,
                      [](db::Connection& connection, const Caller& caller,
                         const v1::NetId& id) -> absl::StatusOr<v1::Net> {
                        TABIYA_RETURN_IF_ERROR(CheckMayFetch(connection, caller, id.net()));
                        return GetNet(connection, Caller(), id);
                      });
  rpcs.AddWriter(Rpc<v1::BookId, v1::BookChunk>{"Work/GetBook"}, kWorker,
                 [&](ServerCall& call, const v1::BookId& id) {
                   if (!id.has_hash()) return Invalid("a worker asks for a book by its hash");
                   return SendBookFile(
                       call,
                       context.database.Read([&](db::Connection& c) -> absl::StatusOr<std::string> {
                         TABIYA_RETURN_IF_ERROR(CheckMayFetch(c, call.caller(), id.hash()));
                         return db::ReadBookFile(c, id.hash());
                       }));
                 });
}

}  // namespace tabiya
