// Tables in the database, and the seats' tokens.
#pragma once

#include "coordinator/access/caller.h"
#include "db/database.h"
#include "tabiya/v1/tables.pb.h"

namespace tabiya {

absl::StatusOr<v1::Invitations> CreateTable(db::Connection& connection, const Caller& caller,
                                            const v1::TableSettings& settings);

// Both are for the caller's seat. Watching lets the engine act first.
absl::StatusOr<v1::Table> WatchTable(db::Database& database, const Caller& caller,
                                     const std::string& key);
absl::StatusOr<v1::Table> ActAtTable(db::Database& database, const Caller& caller,
                                     const v1::TableAction& action);

}  // namespace tabiya
