#include "coordinator/verification/quarantine.h"

#include <set>

#include "base/status.h"
#include "coordinator/operation/overview.h"
#include "coordinator/planning/run_kind.h"
#include "db/quarantine.h"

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

}  // namespace

absl::StatusOr<v1::Withdrawal> Withdraw(db::Connection& connection, const Extensions& extensions,
                                        const std::vector<int64_t>& workers) {
  TABIYA_RETURN_IF_ERROR(db::AllowPauses(connection));
  TABIYA_ASSIGN_OR_RETURN(const db::Withdrawn withdrawn, db::WithdrawWorkers(connection, workers));
  v1::Withdrawal withdrawal;

  for (int64_t id : withdrawn.failed_runs) {
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::GetRun(connection, id));
    TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions.KindOf(run));
    const absl::Status retried =
        run.state == "cancelled" ? absl::OkStatus() : kind->Retry(connection, run);
    if (!absl::IsFailedPrecondition(retried)) TABIYA_RETURN_IF_ERROR(retried);
  }
  std::vector<int64_t> tainted;
  for (const db::Withdrawn::Taint& taint : withdrawn.taints) {
    tainted.push_back(taint.run);
    // It may have gone back with another.
    if (std::ranges::count(withdrawal.runs(), taint.run) > 0) continue;
    withdrawal.add_runs(taint.run);
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::GetRun(connection, taint.run));
    TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions.KindOf(run));
    TABIYA_RETURN_IF_ERROR(kind->Rewind(connection, run, taint.first, withdrawal));
  }
  for (const Extension& extension : extensions.all) {
    if (extension.taint != nullptr)
      TABIYA_RETURN_IF_ERROR(extension.taint(connection, tainted, withdrawal));
  }
  std::set rewound(withdrawal.runs().begin(), withdrawal.runs().end());
  rewound.insert(withdrawn.failed_runs.begin(), withdrawn.failed_runs.end());
  withdrawal.mutable_workers()->Assign(workers.begin(), workers.end());
  withdrawal.set_results(withdrawn.results);
  withdrawal.mutable_runs()->Assign(rewound.begin(), rewound.end());

  return withdrawal;
}

absl::StatusOr<v1::Withdrawal> Quarantine(db::Connection& connection, const Extensions& extensions,
                                          const v1::WorkerChoice& choice) {
  TABIYA_ASSIGN_OR_RETURN(const auto workers, Chosen(connection, choice));
  return Withdraw(connection, extensions, workers);
}

absl::StatusOr<v1::WorkerList> Restore(db::Connection& connection, const v1::WorkerChoice& choice) {
  TABIYA_ASSIGN_OR_RETURN(const auto workers, Chosen(connection, choice));
  TABIYA_RETURN_IF_ERROR(db::RestoreWorkers(connection, workers));
  return DescribeWorkers(connection, {.ids = workers});
}

}  // namespace tabiya
