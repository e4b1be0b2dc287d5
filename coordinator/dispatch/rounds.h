// A round of each kind of request but leases. Each answers what it can, and leaves the rest to be
// failed with the status that it returns.
#pragma once

#include "coordinator/dispatch/attendance.h"

namespace tabiya {

absl::Status JoinRound(const ServiceContext& context, Attendance& attendance, Requests& requests);
// Of renewals and releases.
absl::Status RenewRound(const ServiceContext& context, Attendance& attendance, Requests& requests);
// A worker hears that its results are stored only after the commit.
absl::Status ReportRound(const ServiceContext& context, Attendance& attendance, Requests& requests);

}  // namespace tabiya
