// Undoing all that a worker did. Each function belongs in a transaction of its own.
#pragma once

#include "coordinator/extension.h"
#include "db/connection.h"
#include "tabiya/v1/cluster.pb.h"

namespace tabiya {

// Each run that used one of their results goes back to before it, and so ends as if they had never
// been there. All other work waits meanwhile.
absl::StatusOr<v1::Withdrawal> Withdraw(db::Connection& connection, const Extensions& extensions,
                                        const std::vector<int64_t>& workers);

absl::StatusOr<v1::Withdrawal> Quarantine(db::Connection& connection, const Extensions& extensions,
                                          const v1::WorkerChoice& choice);
absl::StatusOr<v1::WorkerList> Restore(db::Connection& connection, const v1::WorkerChoice& choice);

}  // namespace tabiya
