#include "coordinator/rpc_table.h"

#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/method_handler.h>
#include <grpcpp/support/sync_stream.h>

#include <deque>

#include "coordinator/access/sizes.h"
#include "coordinator/wire.h"

namespace tabiya {
namespace {

using grpc::ByteBuffer;
using ByteStream = grpc::ServerReaderWriter<ByteBuffer, ByteBuffer>;

// It has a stream, or else a request and a response.
class ByteCall final : public ServerCall {
 public:
  ByteCall(grpc::ServerContext& context, ByteStream* stream, const ByteBuffer* request,
           ByteBuffer* response)
      : context_(context), stream_(stream), request_(request), response_(response) {}

  absl::Status Admit(Gate& gate, const Access& access) {
    TABIYA_ASSIGN_OR_RETURN(caller_, gate.Admit(CredentialsOf(context_), access));
    return absl::OkStatus();
  }

  grpc::Status End(const absl::Status& status) { return EndOfCall(context_, status); }

  const Caller& caller() const override { return *caller_; }

  bool Read(google::protobuf::Message& request) override {
    ByteBuffer bytes = stream_ != nullptr ? ByteBuffer() : *request_;
    grpc::Slice whole;
    if ((stream_ != nullptr && !stream_->Read(&bytes)) || !bytes.DumpToSingleSlice(&whole).ok())
      return false;
    const absl::string_view text(reinterpret_cast<const char*>(whole.begin()), whole.size());
    // Two bytes are a field with nothing in it.
    oversized_ = text.size() <= 2 && ++empty_messages_ > kMostEmptyMessages
                     ? TooMany(kMostEmptyMessages, "empty messages")
                     : CheckElements(text, *request.GetDescriptor(), kMostElements);
    return oversized_.ok() && request.ParseFromArray(text.data(), static_cast<int>(text.size()));
  }

  // Why Read failed, if the request was too large.
  const absl::Status& oversized() const { return oversized_; }

  bool Write(const google::protobuf::Message& response) override {
    if (stream_ != nullptr) return stream_->Write(BytesOf(response));
    *response_ = BytesOf(response);
    return true;
  }

  void SendHeader(const char* key) override {
    context_.AddInitialMetadata(key, "yes");
    stream_->SendInitialMetadata();
  }

  bool IsCancelled() const override { return context_.IsCancelled(); }

 private:
  grpc::ServerContext& context_;
  ByteStream* const stream_;
  const ByteBuffer* const request_;
  ByteBuffer* const response_;
  std::shared_ptr<const Caller> caller_;
  int empty_messages_ = 0;
  absl::Status oversized_;
};

}  // namespace

// Registers its methods as the code that protoc generates does, but from the descriptors.
class RpcTable::Service final : public grpc::Service {
 public:
  explicit Service(const ServiceContext& context) : context_(context) {}

  void Add(const google::protobuf::MethodDescriptor& described, const Method& method) {
    using grpc::internal::RpcMethod;
    const std::string& path = names_.emplace_back(
        absl::StrCat("/", described.service()->full_name(), "/", described.name()));
    const char* metric =
        method.metric != nullptr ? method.metric : path.c_str() + path.rfind('/') + 1;
    if (method.acceptor != nullptr) {
      const int index = static_cast<int>(names_.size()) - 1;
      AddMethod(
          new grpc::internal::RpcServiceMethod(path.c_str(), RpcMethod::BIDI_STREAMING, nullptr));
      MarkMethodAsync(index);
      *method.acceptor = [this, index](auto* context, auto* stream, auto* queue, void* tag) {
        RequestAsyncBidiStreaming(index, context, stream, queue, queue, tag);
      };
    } else if (described.client_streaming() || described.server_streaming()) {
      const auto serve = [metric, &method](Service* self, grpc::ServerContext* context,
                                           ByteStream* stream) {
        return self->Serve(metric, method, ByteCall(*context, stream, nullptr, nullptr));
      };
      AddMethod(new grpc::internal::RpcServiceMethod(
          path.c_str(), RpcMethod::BIDI_STREAMING,
          new grpc::internal::BidiStreamingHandler<Service, ByteBuffer, ByteBuffer>(serve, this)));
    } else {
      const auto serve = [metric, &method](Service* self, grpc::ServerContext* context,
                                           const ByteBuffer* request, ByteBuffer* response) {
        return self->Serve(metric, method, ByteCall(*context, nullptr, request, response));
      };
      AddMethod(new grpc::internal::RpcServiceMethod(
          path.c_str(), RpcMethod::NORMAL_RPC,
          new grpc::internal::RpcMethodHandler<Service, ByteBuffer, ByteBuffer>(serve, this)));
    }
  }

 private:
  grpc::Status Serve(const char* metric, const Method& method, ByteCall call) const {
    const absl::Time start = absl::Now();
    const absl::Status admitted = call.Admit(context_.gate, method.access);
    absl::Status status = admitted.ok() ? method.handler(call) : admitted;
    if (!status.ok() && !call.oversized().ok()) status = call.oversized();
    context_.metrics.CountCall(metric, status.code(), absl::Now() - start);
    return call.End(status);
  }

  const ServiceContext& context_;
  std::deque<std::string> names_;  // gRPC keeps pointers into them.
};

bool RpcTable::OnlyReads(const std::string& method) const {
  return methods_.contains(method) && methods_.at(method).access.only_reads;
}

absl::StatusOr<std::vector<std::shared_ptr<grpc::Service>>> RpcTable::Services() const {
  std::map<const google::protobuf::ServiceDescriptor*, std::shared_ptr<Service>> by_descriptor;
  std::vector<std::shared_ptr<grpc::Service>> services;
  int unserved = 0;
  for (const auto& [name, method] : methods_) {
    const google::protobuf::MethodDescriptor* described = MethodNamed(name);
    if (described == nullptr || described->input_type() != method.request ||
        described->output_type() != method.response)
      return absl::InternalError("no service has a method " + name + " with those messages");
    std::shared_ptr<Service>& service = by_descriptor[described->service()];
    if (service == nullptr) {
      services.push_back(service = std::make_shared<Service>(context_));
      unserved += described->service()->method_count();
    }
    service->Add(*described, method);
    --unserved;
  }
  if (unserved > 0) return absl::InternalError(absl::StrCat(unserved, " methods have no handler"));
  return services;
}

}  // namespace tabiya
