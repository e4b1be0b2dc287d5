#include "coordinator/verification/audits.h"

#include "base/status.h"
#include "db/changes.h"
#include "proto/digest.h"

namespace tabiya {
namespace {

std::string DigestOf(const v1::JobResult& result) { return Digest().Add(result).Finish(); }

}  // namespace

void AuditSample::Consider(const db::GivenJob& job, const v1::ReportedResult& reported) {
  const double chance = std::max(share_, 1 / static_cast<double>(++results_));
  if (share_ == 0 || !absl::Bernoulli(random_, chance)) return;
  v1::Job shared;
  shared.ParseFromString(job.job_template);
  if (shared.nonce() != 0) return;
  audits_.push_back(
      {reported.key(), job.run, job.setup_id, {job.input}, DigestOf(reported.result())});
}

absl::StatusOr<v1::ReportResponse::Verdict> TakeVote(db::Connection& connection, int64_t worker,
                                                     const v1::ReportedResult& reported) {
  // An honest worker may run out of memory.
  if (reported.result().has_error()) {
    TABIYA_RETURN_IF_ERROR(db::MissAudit(connection, reported.lease(), reported.key()));
    return v1::ReportResponse::VERDICT_FAILED;
  }
  const std::string digest = DigestOf(reported.result());
  TABIYA_ASSIGN_OR_RETURN(const auto votes,
                          db::AddVote(connection, reported.key(), {worker, digest}));
  if (votes.empty()) return v1::ReportResponse::VERDICT_DROPPED;
  std::vector<int64_t> agreeing;
  std::vector<int64_t> others;
  for (const db::Vote& vote : votes)
    (vote.digest == digest ? agreeing : others).push_back(vote.worker);
  TABIYA_RETURN_IF_ERROR(agreeing.size() > 1
                             ? db::CloseAudit(connection, reported.key(), agreeing, others)
                             : db::AnnounceChange(connection));
  return v1::ReportResponse::VERDICT_ACCEPTED;
}

}  // namespace tabiya
