// Calls to the gRPC services in Protobuf's JSON form.
#pragma once

#include <string>

#include "proto/link.h"

namespace tabiya::explorer {

// `method` is as "Runs/Get". A stream is an object a line, either way.
absl::StatusOr<std::string> CallWithJson(const Link& link, const std::string& method,
                                         const std::string& json);

}  // namespace tabiya::explorer
