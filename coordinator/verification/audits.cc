#include "coordinator/verification/audits.h"

#include "absl/random/random.h"
#include "base/status.h"
#include "db/changes.h"
#include "engine/search/search.h"
#include "proto/digest.h"

namespace tabiya {
namespace {

absl::Status Close(db::Connection& connection, const std::string& key,
                   const std::vector<db::Vote>& votes, const std::string& right) {
  std::vector<int64_t> agreeing;
  std::vector<int64_t> others;
  for (const db::Vote& vote : votes)
    (vote.digest == right ? agreeing : others).push_back(vote.worker);
  return db::CloseAudit(connection, key, agreeing, others);
}

}  // namespace

bool IsDrawnForAudit(double share, int64_t nth) {
  thread_local absl::BitGen random;
  return share > 0 && absl::Bernoulli(random, std::max(share, 1 / static_cast<double>(nth)));
}

std::string VoteOf(const v1::JobResult& result) { return Digest().Add(result).Finish(); }

absl::StatusOr<v1::ReportResponse::Verdict> TakeVote(db::Connection& connection, int64_t worker,
                                                     const v1::ReportedResult& reported) {
  // An honest worker may run out of memory.
  if (reported.result().has_error()) {
    TABIYA_RETURN_IF_ERROR(db::MissAudit(connection, reported.lease(), reported.key()));
    return v1::ReportResponse::VERDICT_FAILED;
  }
  const std::string digest = VoteOf(reported.result());
  TABIYA_ASSIGN_OR_RETURN(const auto votes,
                          db::AddVote(connection, reported.key(), {worker, digest}));
  if (votes.empty()) return v1::ReportResponse::VERDICT_DROPPED;
  const auto agrees = [&](const db::Vote& vote) { return vote.digest == digest; };
  const bool settled =
      std::ranges::all_of(votes, agrees) || std::ranges::any_of(votes, [&](const db::Vote& vote) {
        return agrees(vote) && vote.party != votes.back().party;
      });
  TABIYA_RETURN_IF_ERROR(settled ? Close(connection, reported.key(), votes, digest)
                                 : db::AnnounceChange(connection));
  return v1::ReportResponse::VERDICT_ACCEPTED;
}

absl::StatusOr<bool> SettleDispute(db::Database& database, const Recomputer& recompute,
                                   StopToken& stop_token) {
  TABIYA_ASSIGN_OR_RETURN(const auto disputes, database.Transact([](db::Connection& c) {
    return db::ClaimDispute(c, EngineIdentity());
  }));
  if (disputes.empty()) return false;
  v1::Job job;
  job.ParseFromString(disputes[0].job);
  const v1::JobResult result = recompute(job, stop_token);
  if (stop_token.stop) return false;
  if (result.has_error()) return absl::InternalError(result.error());
  TABIYA_RETURN_IF_ERROR(database.Transact([&](db::Connection& connection) -> absl::Status {
    TABIYA_ASSIGN_OR_RETURN(const auto votes, db::ReadVotes(connection, disputes[0].key));
    return Close(connection, disputes[0].key, votes, VoteOf(result));
  }));
  return true;
}

}  // namespace tabiya
