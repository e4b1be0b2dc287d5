// The list of judged proposals: what goes into it, and the call that reads it.
#pragma once

#include "coordinator/access/caller.h"
#include "db/runs.h"
#include "features/proposals/store.h"
#include "proto/rpc.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

namespace rpc {
inline constexpr Rpc<v1::ListProposalsRequest, v1::ListProposalsResponse> kListProposals{
    "Runs/ListProposals"};
}  // namespace rpc

// Puts the judgement that is a run's record `ordinal` into its owner's list, and into the public
// one if the run is published.
absl::Status ListJudgement(db::Connection& connection, const db::Run& run, int64_t ordinal,
                           const v1::JudgedRecord& record);
// Takes the run's records from `first` on off the lists, which fall back on other judgements.
absl::Status UnlistJudgements(db::Connection& connection, const db::Run& run, int64_t first);
// Brings the public list up to date with whether the run is published.
absl::Status RelistInPublic(db::Connection& connection, const db::Run& run);

absl::StatusOr<v1::ListProposalsResponse> ListProposals(db::Connection& connection,
                                                        const Caller& caller,
                                                        const v1::ListProposalsRequest& request);

}  // namespace tabiya
