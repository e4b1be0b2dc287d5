#include "proto/call.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

namespace tabiya {

struct ClientCall::Stream {
  // Waits for the operation that was begun last.
  bool Succeeded() {
    void* tag = nullptr;
    bool ok = false;
    return queue.Next(&tag, &ok) && ok;
  }

  Link link;
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call;
  bool writable = false;
  bool finished = false;
};

using Serialization = grpc::SerializationTraits<google::protobuf::Message>;

ClientCall::ClientCall(const Link& link, const std::string& method) : stream_(new Stream{link}) {
  Stream& s = *stream_;
  s.call = grpc::GenericStub(link.Begin(s.context))
               .PrepareCall(&s.context, "/tabiya.v1." + method, &s.queue);
  s.call->StartCall(this);
  s.writable = s.Succeeded();
}

ClientCall::~ClientCall() {
  if (stream_->finished) return;
  stream_->context.TryCancel();
  grpc::Status status;
  stream_->call->Finish(&status, this);
  stream_->Succeeded();
}

bool ClientCall::AwaitHeader(const char* key) {
  stream_->call->ReadInitialMetadata(this);
  return stream_->Succeeded() && stream_->context.GetServerInitialMetadata().contains(key);
}

bool ClientCall::Write(const google::protobuf::Message& request) {
  if (!stream_->writable) return false;
  grpc::Slice bytes(request.SerializeAsString());
  stream_->call->Write({&bytes, 1}, this);
  return stream_->writable = stream_->Succeeded();
}

void ClientCall::EndWrites() {
  if (!std::exchange(stream_->writable, false)) return;
  stream_->call->WritesDone(this);
  stream_->Succeeded();
}

bool ClientCall::Read(google::protobuf::Message& response) {
  grpc::ByteBuffer bytes;
  stream_->call->Read(&bytes, this);
  if (!stream_->Succeeded()) return false;
  if (Serialization::Deserialize(&bytes, &response).ok()) return true;
  stream_->context.TryCancel();
  return false;
}

absl::Status ClientCall::Finish() {
  grpc::Status status;
  stream_->call->Finish(&status, this);
  stream_->Succeeded();
  stream_->finished = true;
  return stream_->link.End(stream_->context, status);
}

}  // namespace tabiya
