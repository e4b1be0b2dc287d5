#include "cli/explorer/transcoding.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>
#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/status.h"

namespace tabiya::explorer {
namespace {

namespace protobuf = google::protobuf;

constexpr size_t kLargestAnswer = 64 << 20;

std::unique_ptr<protobuf::Message> NewMessage(const protobuf::Descriptor* type) {
  return std::unique_ptr<protobuf::Message>(
      protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

absl::StatusOr<std::vector<std::string>> RequestsOf(const protobuf::MethodDescriptor& method,
                                                    const std::string& json) {
  std::vector<std::string> requests = {json};
  if (method.client_streaming()) requests = absl::StrSplit(json, '\n', absl::SkipWhitespace());
  for (std::string& request : requests) {
    const auto message = NewMessage(method.input_type());
    if (const auto parsed = protobuf::util::JsonStringToMessage(request, message.get());
        !parsed.ok())
      return Invalid("the body is no ", method.input_type()->name(),
                     " in JSON: ", std::string(parsed.message()).substr(0, 200));
    request = message->SerializeAsString();
  }
  return requests;
}

std::string JsonOf(const protobuf::Descriptor* type, const grpc::ByteBuffer& buffer) {
  grpc::Slice bytes;
  const auto message = NewMessage(type);
  if (buffer.DumpToSingleSlice(&bytes).ok())
    message->ParseFromArray(bytes.begin(), static_cast<int>(bytes.size()));
  protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string json;
  std::ignore = protobuf::util::MessageToJsonString(*message, &json, options);
  return json + "\n";
}

}  // namespace

absl::StatusOr<std::string> CallWithJson(const Link& link, const std::string& method,
                                         const std::string& json) {
  const protobuf::MethodDescriptor* described =
      protobuf::DescriptorPool::generated_pool()->FindMethodByName(
          "tabiya.v1." + absl::StrReplaceAll(method, {{"/", "."}}));
  // Those two would hold a thread of the server for long.
  if (described == nullptr || method.starts_with("Work/") || method == "Runs/Watch")
    return absl::UnimplementedError("the JSON API has no method " + Quoted(method));
  TABIYA_ASSIGN_OR_RETURN(const std::vector<std::string> requests, RequestsOf(*described, json));

  grpc::CompletionQueue queue;
  grpc::ClientContext call;
  grpc::GenericStub stub(link.Begin(call));
  const auto stream = stub.PrepareCall(&call, "/tabiya.v1." + method, &queue);
  const auto worked = [&] {
    void* tag = nullptr;
    bool ok = false;
    return queue.Next(&tag, &ok) && ok;
  };
  stream->StartCall(&call);
  bool open = worked();
  for (size_t i = 0; open && i <= requests.size(); ++i) {
    grpc::Slice bytes(i < requests.size() ? requests[i] : "");
    i < requests.size() ? stream->Write({&bytes, 1}, &call) : stream->WritesDone(&call);
    open = worked();
  }
  std::string answer;
  for (grpc::ByteBuffer buffer; stream->Read(&buffer, &call), worked();) {
    answer += JsonOf(described->output_type(), buffer);
    if (answer.size() > kLargestAnswer) call.TryCancel();
  }
  grpc::Status status;
  stream->Finish(&status, &call);
  worked();
  if (answer.size() > kLargestAnswer)
    return Invalid("the answer is over ", kLargestAnswer >> 20,
                   " MiB; use gRPC or the command line");
  TABIYA_RETURN_IF_ERROR(link.End(call, status));
  return answer;
}

}  // namespace tabiya::explorer
