#include "coordinator/verification/quarantine.h"

#include <set>

#include "coordinator/campaigns/campaign.h"
#include "coordinator/operation/overview.h"
#include "db/books.h"
#include "db/quarantine.h"
#include "engine/status.h"

namespace tabiya {
namespace {

absl::StatusOr<std::vector<int64_t>> Chosen(db::Connection& connection,
                                            const v1::WorkerChoice& choice) {
  TABIYA_ASSIGN_OR_RETURN(
      auto workers, db::FindWorkers(connection, choice.worker(), choice.name(), choice.party()));
  if (workers.empty())
    return absl::NotFoundError("there is no such worker; see tabiya workers list --all");
  return workers;
}

// A book is replayed whole, with all its runs.
absl::Status Rewind(db::Connection& connection, const db::Withdrawn::Taint& taint,
                    std::set<int64_t>& rewound, v1::Withdrawal& withdrawal) {
  if (!rewound.insert(taint.run).second) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::GetRun(connection, taint.run));
  TABIYA_ASSIGN_OR_RETURN(const Campaign* campaign, Campaign::For(SpecOf(run)));
  TABIYA_RETURN_IF_ERROR(campaign->Rewind(connection, run, taint.first));
  if (run.book == 0) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, db::GetBook(connection, run.book));
  withdrawal.add_books(book.name);
  TABIYA_ASSIGN_OR_RETURN(const auto runs, db::RunsOfBook(connection, run.book));
  for (const db::Run& each : runs) rewound.insert(each.id);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Withdrawal> Withdraw(db::Connection& connection,
                                        const std::vector<int64_t>& workers) {
  TABIYA_RETURN_IF_ERROR(db::AllowPauses(connection));
  TABIYA_ASSIGN_OR_RETURN(const db::Withdrawn withdrawn, db::WithdrawWorkers(connection, workers));
  v1::Withdrawal withdrawal;
  std::set<int64_t> rewound;
  for (int64_t id : withdrawn.failed_runs) {
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::GetRun(connection, id));
    TABIYA_ASSIGN_OR_RETURN(const Campaign* campaign, Campaign::For(SpecOf(run)));
    const absl::Status retried =
        run.state == "cancelled" ? absl::OkStatus() : campaign->Retry(connection, run);
    if (!absl::IsFailedPrecondition(retried)) TABIYA_RETURN_IF_ERROR(retried);
  }
  for (const db::Withdrawn::Taint& taint : withdrawn.taints)
    TABIYA_RETURN_IF_ERROR(Rewind(connection, taint, rewound, withdrawal));
  rewound.insert(withdrawn.failed_runs.begin(), withdrawn.failed_runs.end());
  withdrawal.mutable_workers()->Assign(workers.begin(), workers.end());
  withdrawal.set_results(withdrawn.results);
  withdrawal.mutable_runs()->Assign(rewound.begin(), rewound.end());
  withdrawal.mutable_nets()->Assign(withdrawn.nets.begin(), withdrawn.nets.end());
  return withdrawal;
}

absl::StatusOr<v1::Withdrawal> Quarantine(db::Connection& connection,
                                          const v1::WorkerChoice& choice) {
  TABIYA_ASSIGN_OR_RETURN(const auto workers, Chosen(connection, choice));
  return Withdraw(connection, workers);
}

absl::StatusOr<v1::WorkerList> Restore(db::Connection& connection, const v1::WorkerChoice& choice) {
  TABIYA_ASSIGN_OR_RETURN(const auto workers, Chosen(connection, choice));
  TABIYA_RETURN_IF_ERROR(db::RestoreWorkers(connection, workers));
  return DescribeWorkers(connection, {.ids = workers});
}

}  // namespace tabiya
