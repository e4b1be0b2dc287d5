// The methods of the services, as typed names that a coordinator and its clients share. Each
// feature declares its own beside the code that serves them.
#pragma once

#include <algorithm>
#include <string>

#include "tabiya/v1/cluster.pb.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// Either message may be a stream; the service's definition says.
template <typename Request, typename Response>
struct Rpc {
  const char* name;              // As "Runs/Get".
  const char* metric = nullptr;  // Its label in the metrics, if not the name's second part.
};

namespace rpc {

inline constexpr Rpc<v1::SubmitRequest, v1::SubmitResponse> kSubmit{"Runs/Submit"};
inline constexpr Rpc<v1::RunId, v1::Run> kGetRun{"Runs/Get"};
inline constexpr Rpc<v1::ListRequest, v1::ListResponse> kListRuns{"Runs/List"};
inline constexpr Rpc<v1::RunId, v1::Run> kWatch{"Runs/Watch"};
inline constexpr Rpc<v1::RunId, v1::Run> kPause{"Runs/Pause"};
inline constexpr Rpc<v1::RunId, v1::Run> kResume{"Runs/Resume"};
inline constexpr Rpc<v1::RunId, v1::Run> kCancel{"Runs/Cancel"};
inline constexpr Rpc<v1::RunId, v1::Run> kRetry{"Runs/Retry"};
inline constexpr Rpc<v1::RunChange, v1::Run> kChangeRun{"Runs/Change"};
inline constexpr Rpc<v1::UpgradeRequest, v1::Run> kUpgrade{"Runs/Upgrade"};
inline constexpr Rpc<v1::DeleteRequest, v1::Deletion> kDeleteRun{"Runs/Delete"};
inline constexpr Rpc<v1::RunId, v1::ExportResponse> kExport{"Runs/Export"};
inline constexpr Rpc<v1::ListGamesRequest, v1::GameList> kListGames{"Runs/ListGames"};
inline constexpr Rpc<v1::RunId, v1::Summary> kSummarize{"Runs/Summarize"};
inline constexpr Rpc<v1::RunId, v1::RunPart> kDump{"Runs/Dump"};
inline constexpr Rpc<v1::RunPart, v1::Run> kLoad{"Runs/Load"};
inline constexpr Rpc<v1::RunPart, v1::Run> kLoadForReuse{"Runs/LoadForReuse"};
inline constexpr Rpc<v1::NetId, v1::Net> kGetNet{"Runs/GetNet"};
inline constexpr Rpc<v1::StatusRequest, v1::ClusterStatus> kGetStatus{"Cluster/GetStatus"};
inline constexpr Rpc<v1::ListWorkersRequest, v1::WorkerList> kListWorkers{"Cluster/ListWorkers"};
inline constexpr Rpc<v1::WorkerChoice, v1::Withdrawal> kQuarantine{"Cluster/Quarantine"};
inline constexpr Rpc<v1::WorkerChoice, v1::WorkerList> kRestoreWorkers{"Cluster/Restore"};
inline constexpr Rpc<v1::Token, v1::Token> kCreateToken{"Cluster/CreateToken"};
inline constexpr Rpc<v1::ListTokensRequest, v1::TokenList> kListTokens{"Cluster/ListTokens"};
inline constexpr Rpc<v1::Token, v1::Token> kRevokeToken{"Cluster/RevokeToken"};

}  // namespace rpc

inline v1::RunId IdOfRun(int64_t run) {
  v1::RunId id;
  id.set_run(run);
  return id;
}

// The name of the field that is set in the specification's `kind`; empty if none is.
inline std::string KindNameOf(const v1::RunSpec& spec) {
  const auto* field = v1::RunSpec::descriptor()->FindFieldByNumber(spec.kind_case());
  return field != nullptr ? std::string(field->name()) : "";
}

// Null if no service has a method of that name.
inline const google::protobuf::MethodDescriptor* MethodNamed(std::string name) {
  std::ranges::replace(name, '/', '.');
  return google::protobuf::DescriptorPool::generated_pool()->FindMethodByName("tabiya.v1." + name);
}

}  // namespace tabiya
