// Checking results by computing them again. Where two differ, the coordinator's own result is
// right, or else the one that two parties agree on. A worker that returned another is convicted.
#pragma once

#include "coordinator/options.h"
#include "db/audits.h"
#include "db/database.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

// Picks results in a way that no worker can foresee. Unless `share` is zero, a worker's Nth result
// has at least one chance in N, so that a newcomer is checked at once.
bool IsDrawnForAudit(double share, int64_t nth);

// Equal for equal results.
std::string VoteOf(const v1::JobResult& result);

// Takes in the result of an audit's job. It belongs in a transaction.
absl::StatusOr<v1::ReportResponse::Verdict> TakeVote(db::Connection& connection, int64_t worker,
                                                     const v1::ReportedResult& reported);

// Says whether there was one.
absl::StatusOr<bool> SettleDispute(db::Database& database, const Recomputer& recompute,
                                   StopToken& stop_token);

}  // namespace tabiya
