#include "coordinator/runs.h"

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "coordinator/planning/run_kind.h"
#include "db/deletion.h"
#include "db/workers.h"
#include "proto/enums.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr uint32_t kDefaultListed = 100;
constexpr uint32_t kMaxRunsListed = 1000;

absl::StatusOr<db::Run> LockOwnRun(db::Connection& connection, const Caller& caller, int64_t id) {
  TABIYA_RETURN_IF_ERROR(ReadOwnRun(connection, caller, id).status());
  return db::LockRun(connection, id);
}

double ProgressOf(const v1::RunSpec& spec, int64_t done, int64_t total) {
  if (spec.stretches().empty())
    return total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0;
  double spent = 0;
  double whole = 0;
  for (const v1::RunSpec::Stretch& stretch : spec.stretches()) {
    spent += stretch.cost() * static_cast<double>(std::clamp<int64_t>(done, 0, stretch.records()));
    whole += stretch.cost() * static_cast<double>(stretch.records());
    done -= stretch.records();
  }
  return whole > 0 ? spent / whole : 0;
}

absl::StatusOr<v1::Run> Described(db::Connection& connection, int64_t id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::GetRun(connection, id));
  return DescribeRun(connection, run);
}

absl::StatusOr<v1::Run> SetState(db::Connection& connection, const Caller& caller, int64_t id,
                                 const std::string& state) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, LockOwnRun(connection, caller, id));
  if (run.state != state && !run.IsUnfinished())
    return absl::FailedPreconditionError(absl::StrCat("run ", id, " is already ", run.state));
  if (state == "cancelled") TABIYA_RETURN_IF_ERROR(db::DropJobs(connection, id));
  TABIYA_RETURN_IF_ERROR(db::SetRunState(connection, id, state));
  return Described(connection, id);
}

}  // namespace

absl::StatusOr<db::Run> ReadRun(db::Connection& connection, const Caller& caller, int64_t id) {
  TABIYA_ASSIGN_OR_RETURN(db::Run run, db::GetRun(connection, id));
  if (caller.IsAdmin() || run.owner == caller.owner || run.published) return run;
  return db::NoSuchRun(id);
}

absl::StatusOr<db::Run> ReadOwnRun(db::Connection& connection, const Caller& caller, int64_t id) {
  TABIYA_ASSIGN_OR_RETURN(db::Run run, ReadRun(connection, caller, id));
  if (caller.IsAdmin() || run.owner == caller.owner) return run;
  return absl::PermissionDeniedError(absl::StrCat("run ", id, " belongs to ", run.owner));
}

absl::Status CheckPriority(const Caller& caller, int priority) {
  if (priority < -kMaxPriority || priority > kMaxPriority)
    return Invalid("a priority is from ", -kMaxPriority, " to ", kMaxPriority);
  if (priority > 0 && !caller.IsAdmin())
    return absl::PermissionDeniedError("only an admin may give a priority above 0");
  return absl::OkStatus();
}

absl::StatusOr<v1::Run> DescribeRun(db::Connection& connection, const db::Run& row) {
  v1::Run run;
  run.set_run(row.id);
  run.set_state(ValueNamed<v1::Run::State>(row.state).value());
  *run.mutable_spec() = SpecOf(row);
  run.set_owner(row.owner);
  run.set_created(row.created);
  run.set_total(row.total);
  run.set_done(row.done);
  run.set_progress(ProgressOf(run.spec(), row.done, row.total));
  run.set_failed(row.failed);
  run.set_refused(row.refused);
  if (row.failed > 0) run.set_error(row.error);
  run.set_priority(row.priority);
  run.set_published(row.published);
  if (row.state != "running") return run;
  TABIYA_ASSIGN_OR_RETURN(const auto needs, db::UnmetNeeds(connection, row.id));
  if (!needs.empty())
    run.set_unserved("no worker in touch offers " + absl::StrJoin(needs, " and "));
  return run;
}

absl::StatusOr<v1::Run> GetRun(db::Connection& connection, const Caller& caller,
                               const v1::RunId& id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, ReadRun(connection, caller, id.run()));
  return DescribeRun(connection, run);
}

absl::StatusOr<v1::ListResponse> ListRuns(db::Connection& connection, const Caller& caller,
                                          const v1::ListRequest& request) {
  TABIYA_ASSIGN_OR_RETURN(
      const auto runs, db::ListRuns(connection, caller.IsAdmin() ? "" : caller.owner,
                                    request.before() > 0 ? request.before() : INT64_MAX,
                                    request.limit() > 0 ? std::min(request.limit(), kMaxRunsListed)
                                                        : kDefaultListed));
  v1::ListResponse response;
  size_t bytes = 0;
  for (const db::Run& row : runs) {
    TABIYA_ASSIGN_OR_RETURN(v1::Run run, DescribeRun(connection, row));
    bytes += (*response.add_runs() = std::move(run)).ByteSizeLong();
    if (bytes > kMaxMessageBytes / 2) break;
  }
  return response;
}

absl::StatusOr<v1::Summary> SummarizeRun(const Extensions& extensions, db::Connection& connection,
                                         const Caller& caller, const v1::RunId& id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, ReadRun(connection, caller, id.run()));
  TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions.KindOf(run));
  return kind->Summarize(connection, run);
}

absl::StatusOr<v1::Run> PauseRun(db::Connection& connection, const Caller& caller,
                                 const v1::RunId& id) {
  return SetState(connection, caller, id.run(), "paused");
}
absl::StatusOr<v1::Run> ResumeRun(db::Connection& connection, const Caller& caller,
                                  const v1::RunId& id) {
  return SetState(connection, caller, id.run(), "running");
}
absl::StatusOr<v1::Run> CancelRun(db::Connection& connection, const Caller& caller,
                                  const v1::RunId& id) {
  return SetState(connection, caller, id.run(), "cancelled");
}

absl::StatusOr<v1::Run> RetryRun(const Extensions& extensions, db::Connection& connection,
                                 const Caller& caller, const v1::RunId& id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, LockOwnRun(connection, caller, id.run()));
  if (run.state == "cancelled" || run.failed == 0) {
    return absl::FailedPreconditionError(
        absl::StrCat("run ", run.id, run.failed == 0 ? " has no failed jobs" : " was cancelled"));
  }
  TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions.KindOf(run));
  TABIYA_RETURN_IF_ERROR(kind->Retry(connection, run));
  return Described(connection, run.id);
}

absl::StatusOr<v1::Run> ChangeRun(const Extensions& extensions, db::Connection& connection,
                                  const Caller& caller, const v1::RunChange& change) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, LockOwnRun(connection, caller, change.run()));
  if (change.has_priority()) {
    TABIYA_RETURN_IF_ERROR(CheckPriority(caller, change.priority()));
    TABIYA_RETURN_IF_ERROR(db::SetPriority(connection, run.id, change.priority()));
  }
  if (change.has_published() && change.published() != run.published) {
    TABIYA_RETURN_IF_ERROR(db::SetPublished(connection, run.id, change.published()));
    TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions.KindOf(run));
    TABIYA_RETURN_IF_ERROR(kind->Publish(connection, run));
  }
  return Described(connection, run.id);
}

absl::StatusOr<v1::Deletion> DeleteRun(const Extensions& extensions, db::Connection& connection,
                                       const Caller& caller, const v1::DeleteRequest& request) {
  TABIYA_ASSIGN_OR_RETURN(db::Run run, ReadOwnRun(connection, caller, request.run()));
  TABIYA_ASSIGN_OR_RETURN(const db::Removal removal, db::PlanRemoval(connection, run));
  TABIYA_ASSIGN_OR_RETURN(run, db::GetRun(connection, run.id));
  TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions.KindOf(run));
  v1::Deletion deletion;
  deletion.set_results(removal.results);
  deletion.set_bytes(removal.bytes);

  deletion.mutable_sharing_runs()->Assign(removal.sharing_runs.begin(), removal.sharing_runs.end());
  if (run.IsUnfinished())
    deletion.set_obstacle(absl::StrCat("it is ", run.state, "; cancel it first"));
  TABIYA_RETURN_IF_ERROR(kind->PlanDeletion(connection, run, deletion));
  for (const Extension& extension : extensions.all) {
    if (extension.plan_deletion != nullptr)
      TABIYA_RETURN_IF_ERROR(extension.plan_deletion(connection, request, deletion));
  }
  if (request.dry_run() || !deletion.obstacle().empty()) return deletion;
  TABIYA_RETURN_IF_ERROR(kind->Delete(connection, run));
  TABIYA_RETURN_IF_ERROR(db::RemoveRun(connection, run.id));
  deletion.set_deleted(true);
  return deletion;
}

}  // namespace tabiya
