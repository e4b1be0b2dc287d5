#include "coordinator/wire.h"

#include "proto/link.h"
#include "proto/status.h"

namespace tabiya {

Credentials CredentialsOf(const grpc::ServerContext& context) {
  Credentials credentials{context.peer()};
  const auto& metadata = context.client_metadata();
  if (const auto token = metadata.find(kTokenKey); token != metadata.end())
    credentials.authorization.emplace(token->second.begin(), token->second.end());
  return credentials;
}

grpc::Status EndOfCall(grpc::ServerContext& context, const absl::Status& status) {
  if (const auto delay = RetryDelayOf(status))
    context.AddTrailingMetadata(kRetryKey, absl::StrCat(absl::ToInt64Milliseconds(*delay)));
  return ToGrpc(status);
}

grpc::ByteBuffer BytesOf(const google::protobuf::Message& message) {
  const grpc::Slice slice(message.SerializeAsString());
  return {&slice, 1};
}

}  // namespace tabiya
