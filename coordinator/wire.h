// Between gRPC's calls and what a coordinator makes of them.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>

#include "coordinator/access/gate.h"

namespace tabiya {

Credentials CredentialsOf(const grpc::ServerContext& context);

// Gives the call any retry delay of the status.
grpc::Status EndOfCall(grpc::ServerContext& context, const absl::Status& status);

grpc::ByteBuffer BytesOf(const google::protobuf::Message& message);

}  // namespace tabiya
