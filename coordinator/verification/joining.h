// Taking a worker on.
#pragma once

#include "coordinator/access/caller.h"
#include "db/database.h"
#include "db/workers.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

// Of this coordinator's engine. The first call on a database takes about a second.
absl::StatusOr<uint64_t> OwnSignature(db::Database& database);

// The worker that is to be added. Refuses one whose bench differs from that of a coordinator with
// the same engine.
absl::StatusOr<db::Worker> CheckJoining(db::Database& database, const Caller& caller,
                                        const v1::JoinRequest& request);

// Belongs in a transaction.
absl::StatusOr<std::vector<v1::JoinResponse>> JoinWorkers(db::Connection& connection,
                                                          const std::vector<db::Worker>& workers);

}  // namespace tabiya
