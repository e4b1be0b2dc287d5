#include "coordinator/planning/stored_inquiry.h"

namespace tabiya {

absl::StatusOr<db::Queued> StoredInquiry::QueueMissing() {
  TABIYA_ASSIGN_OR_RETURN(const std::vector<Jobs> missing, Suspend());
  db::Queued all;
  for (const Jobs& jobs : missing) {
    TABIYA_ASSIGN_OR_RETURN(const int64_t setup,
                            db::KeepSetup(connection_, SetupOf(jobs.job_template)));
    TABIYA_ASSIGN_OR_RETURN(const db::Queued queued,
                            db::EnqueueForInquiry(connection_, run_, setup, jobs.each));
    if (queued.given_up) return queued;
    all.jobs += queued.jobs;
  }
  return all;
}

}  // namespace tabiya
