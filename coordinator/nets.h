// The store of nets, as both services offer it. Each function belongs in a transaction; the
// protocol files say what they do.
#pragma once

#include "absl/status/statusor.h"
#include "coordinator/access/caller.h"
#include "db/connection.h"
#include "tabiya/v1/nets.pb.h"

namespace tabiya {

absl::StatusOr<v1::NetInfo> PutNet(db::Connection& connection, const v1::Net& net);
absl::StatusOr<v1::Net> GetNet(db::Connection& connection, const v1::NetId& id);
absl::StatusOr<v1::ListNetsResponse> ListNets(db::Connection& connection,
                                              const v1::ListNetsRequest& request);
absl::StatusOr<v1::NetInfo> Promote(db::Connection& connection, const Caller& caller,
                                    const v1::PromoteRequest& request);

}  // namespace tabiya
