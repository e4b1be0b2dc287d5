#include "coordinator/access/tokens.h"
#include "coordinator/operation/overview.h"
#include "coordinator/rpc_table.h"
#include "coordinator/verification/joining.h"
#include "coordinator/verification/quarantine.h"
#include "engine/search/search.h"

namespace tabiya {
namespace {

absl::StatusOr<v1::ClusterStatus> StatusFor(db::Database& database, const Caller& caller) {
  TABIYA_ASSIGN_OR_RETURN(v1::ClusterStatus status, database.Read(OverviewOf));
  TABIYA_ASSIGN_OR_RETURN(const uint64_t signature, OwnSignature(database));
  status.set_role(caller.role);
  status.set_owner(caller.owner);
  status.set_engine(EngineIdentity());
  status.set_signature(signature);
  return status;
}

}  // namespace

void AddClusterRpcs(RpcTable& rpcs, const ServiceContext& context) {
  constexpr Access kAdmin = {v1::ROLE_ADMIN};
  rpcs.Add(rpc::kGetStatus, {.only_reads = true}, [&](ServerCall& call, const v1::StatusRequest&) {
    return StatusFor(context.database, call.caller());
  });
  rpcs.AddTransaction(rpc::kListWorkers, kUserActs, ListWorkers);
  rpcs.AddTransaction(rpc::kQuarantine, kAdmin,
                      [&](db::Connection& connection, const v1::WorkerChoice& choice) {
                        return Quarantine(connection, context.extensions, choice);
                      });
  rpcs.AddTransaction(rpc::kRestoreWorkers, kAdmin, Restore);
  rpcs.AddTransaction(rpc::kCreateToken, kAdmin, CreateToken);
  rpcs.AddTransaction(rpc::kListTokens, kAdmin, ListTokens);
  rpcs.AddTransaction(rpc::kRevokeToken, kAdmin, RevokeToken);
}

}  // namespace tabiya
