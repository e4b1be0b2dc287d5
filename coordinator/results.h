// Checks and stores what a worker reports.
#pragma once

#include "db/connection.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

// Belongs in a transaction: the results, the runs' counts and the jobs' completion commit together.
absl::StatusOr<v1::ReportResponse> AcceptResults(db::Connection& connection,
                                                 const std::string& party,
                                                 const v1::ReportRequest& request,
                                                 double audit_share);

}  // namespace tabiya
