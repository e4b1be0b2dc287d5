// Checks and stores what workers report.
#pragma once

#include <span>

#include "db/connection.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

struct WorkersReport {
  std::string party;
  const v1::ReportRequest* request = nullptr;
};

// Belongs in a transaction: the results, the runs' counts and the jobs' completion commit together.
// It takes the same few statements for any number of reports, and gives a response for each.
absl::StatusOr<std::vector<v1::ReportResponse>> AcceptResults(
    db::Connection& connection, std::span<const WorkersReport> reports, double audit_share);

}  // namespace tabiya
