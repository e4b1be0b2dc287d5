// Who may see and change a run, and the calls that do. Each belongs in a transaction.
#pragma once

#include "coordinator/access/caller.h"
#include "coordinator/extension.h"
#include "db/runs.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// A run that the caller may not see is NOT_FOUND, just as one that does not exist.
absl::StatusOr<db::Run> ReadRun(db::Connection& connection, const Caller& caller, int64_t id);
// The same, for one that the caller may change.
absl::StatusOr<db::Run> ReadOwnRun(db::Connection& connection, const Caller& caller, int64_t id);

absl::Status CheckPriority(const Caller& caller, int priority);

absl::StatusOr<v1::Run> GetRun(db::Connection& connection, const Caller& caller,
                               const v1::RunId& id);
absl::StatusOr<v1::ListResponse> ListRuns(db::Connection& connection, const Caller& caller,
                                          const v1::ListRequest& request);
absl::StatusOr<v1::Summary> SummarizeRun(const Extensions& extensions, db::Connection& connection,
                                         const Caller& caller, const v1::RunId& id);
absl::StatusOr<v1::Run> DescribeRun(db::Connection& connection, const db::Run& row);

absl::StatusOr<v1::Run> PauseRun(db::Connection& connection, const Caller& caller,
                                 const v1::RunId& id);
absl::StatusOr<v1::Run> ResumeRun(db::Connection& connection, const Caller& caller,
                                  const v1::RunId& id);
absl::StatusOr<v1::Run> CancelRun(db::Connection& connection, const Caller& caller,
                                  const v1::RunId& id);
absl::StatusOr<v1::Run> RetryRun(const Extensions& extensions, db::Connection& connection,
                                 const Caller& caller, const v1::RunId& id);
absl::StatusOr<v1::Run> ChangeRun(const Extensions& extensions, db::Connection& connection,
                                  const Caller& caller, const v1::RunChange& change);
absl::StatusOr<v1::Deletion> DeleteRun(const Extensions& extensions, db::Connection& connection,
                                       const Caller& caller, const v1::DeleteRequest& request);

}  // namespace tabiya
