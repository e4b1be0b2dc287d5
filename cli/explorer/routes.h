// The explorer's pages and its JSON API. It is only a client of the gRPC services, and passes each
// caller's token on, so it can do no more than they allow.
#pragma once

#include "client/session.h"
#include "coordinator/operation/http.h"
#include "proto/link.h"

namespace tabiya::explorer {

// Those who come with no token get `public_token`, if there is one, and may only read. The
// session has a coordinator of its own, and `channel` leads to that.
HttpRoutes Routes(const Session& session, const std::shared_ptr<grpc::Channel>& channel,
                  const std::string& public_token);

}  // namespace tabiya::explorer
