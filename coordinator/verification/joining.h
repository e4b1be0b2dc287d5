// Taking a worker on.
#pragma once

#include "coordinator/access/caller.h"
#include "db/database.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

// Of this coordinator's engine. The first call on a database takes about a second.
absl::StatusOr<uint64_t> OwnSignature(db::Database& database);

// Refuses one whose bench differs from that of a coordinator with the same engine.
absl::StatusOr<v1::JoinResponse> JoinWorker(db::Database& database, const Caller& caller,
                                            const v1::JoinRequest& request);

}  // namespace tabiya
