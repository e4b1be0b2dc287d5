// The stored games of a run of any kind.
#pragma once

#include "coordinator/access/caller.h"
#include "db/connection.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

absl::StatusOr<v1::GameList> ListGames(db::Connection& connection, const Caller& caller,
                                       const v1::ListGamesRequest& request);

}  // namespace tabiya
