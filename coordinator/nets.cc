#include "coordinator/nets.h"

#include "coordinator/campaigns/match/match.h"
#include "coordinator/runs.h"
#include "db/nets.h"
#include "engine/content_hash.h"
#include "engine/net/net.h"
#include "engine/status.h"
#include "proto/engine_name.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr size_t kLongestNote = 4096;
constexpr size_t kMostRuns = 10'000;
constexpr int64_t kMostNetsListed = 1000;

v1::NetInfo ToMessage(const db::NetRow& row) {
  v1::NetInfo info;
  info.set_hash(row.hash);
  info.set_created(row.created);
  info.mutable_names()->Assign(row.names.begin(), row.names.end());
  info.set_parent(row.parent);
  info.mutable_runs()->Assign(row.runs.begin(), row.runs.end());
  info.set_note(row.note);
  info.set_tainted(row.tainted);
  return info;
}

absl::StatusOr<v1::NetInfo> InfoOf(db::Connection& connection, const std::string& id) {
  TABIYA_ASSIGN_OR_RETURN(const db::NetRow row, db::FindNet(connection, id));
  return ToMessage(row);
}

absl::Status Refusal(int64_t run, absl::string_view reason) {
  return absl::FailedPreconditionError(absl::StrCat("nothing is promoted: run ", run, " ", reason));
}

// The nets of the first player and the second, if the first passed a fair test.
absl::StatusOr<std::array<std::string, 2>> WinnerAndLoser(db::Connection& connection,
                                                          const Caller& caller, int64_t id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, ReadRun(connection, caller, id));
  const v1::RunSpec spec = SpecOf(run);
  if (!spec.match().has_sprt() || spec.match().sprt().elo0() < 0)
    return Refusal(id, "is no match with an SPRT from 0 Elo or more");
  std::array players = {spec.match().settings().white(), spec.match().settings().black()};
  std::array<std::string, 2> nets;
  for (size_t i = 0; i < 2; ++i) {
    TABIYA_ASSIGN_OR_RETURN(const EngineName engine,
                            EngineName::Parse(EngineOf(players[i], spec.engine())));
    if (!engine.IsOwn()) return Refusal(id, "has an outside engine");
    nets[i] = engine.Net();
    players[i].clear_engine();
  }
  if (players[0].SerializeAsString() != players[1].SerializeAsString())
    return Refusal(id, "was not on equal terms");
  TABIYA_ASSIGN_OR_RETURN(const v1::Summary summary, MatchCampaign().Summarize(connection, run));
  if (summary.match().verdict() != v1::MatchSummary::VERDICT_PASSED)
    return Refusal(id, "has not passed its test");
  return nets;
}

}  // namespace

absl::StatusOr<v1::NetInfo> PutNet(db::Connection& connection, const v1::Net& net) {
  const v1::NetInfo& info = net.info();
  TABIYA_RETURN_IF_ERROR(Net::Parse(net.contents()).status());
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("a net's note", info.note().size() + info.parent().size(), kLongestNote));
  TABIYA_RETURN_IF_ERROR(CheckLimit("a net's runs", info.runs_size(), kMostRuns));
  const db::NetRow row{ContentHash(net.contents()),
                       info.parent(),
                       {info.runs().begin(), info.runs().end()},
                       info.note()};
  TABIYA_RETURN_IF_ERROR(db::StoreNet(connection, row, net.contents()));
  return InfoOf(connection, row.hash);
}

absl::StatusOr<v1::Net> GetNet(db::Connection& connection, const v1::NetId& id) {
  v1::Net net;
  TABIYA_ASSIGN_OR_RETURN(*net.mutable_info(), InfoOf(connection, id.net()));
  TABIYA_ASSIGN_OR_RETURN(*net.mutable_contents(),
                          db::ReadNetContents(connection, net.info().hash()));
  return net;
}

absl::StatusOr<v1::ListNetsResponse> ListNets(db::Connection& connection,
                                              const v1::ListNetsRequest& /*request*/) {
  TABIYA_ASSIGN_OR_RETURN(const std::vector<db::NetRow> rows,
                          db::ListNets(connection, kMostNetsListed));
  v1::ListNetsResponse response;
  for (const db::NetRow& row : rows) *response.add_nets() = ToMessage(row);
  return response;
}

absl::StatusOr<v1::NetInfo> Promote(db::Connection& connection, const Caller& caller,
                                    const v1::PromoteRequest& request) {
  TABIYA_RETURN_IF_ERROR(CheckNetName(request.name()));
  TABIYA_ASSIGN_OR_RETURN(const auto nets, WinnerAndLoser(connection, caller, request.run()));
  const auto& [winner, loser] = nets;
  if (winner == kShippedNet || winner == kClassicalNet)
    return Refusal(request.run(), "was not won by a stored net");
  TABIYA_RETURN_IF_ERROR(db::LockNames(connection));
  const absl::StatusOr<db::NetRow> holder = db::FindNet(connection, request.name());
  if (!holder.ok() && !absl::IsNotFound(holder.status())) return holder.status();
  if (holder.ok() && holder->hash == winner) return ToMessage(*holder);
  if (holder.ok() && holder->hash != loser)
    return Refusal(request.run(), "was not against the net that has the name");
  TABIYA_RETURN_IF_ERROR(db::NameNet(connection, request.name(), winner, request.run()));
  return InfoOf(connection, winner);
}

}  // namespace tabiya
