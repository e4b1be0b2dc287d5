#include "cli/client.h"

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include "absl/strings/match.h"
#include "engine/status.h"
#include "proto/books.h"
#include "proto/jobs.h"
#include "proto/status.h"
#include "tabiya/v1/runs.grpc.pb.h"

namespace tabiya {
namespace {

using Stub = v1::Runs::Stub;

constexpr size_t kBatchBytes = kMaxMessageBytes / 16;

absl::Status Explained(const grpc::Status& status) {
  if (status.error_code() != grpc::StatusCode::UNAVAILABLE ||
      absl::StartsWith(status.error_message(), "PostgreSQL")) {
    return FromGrpc(status);
  }
  return absl::UnavailableError("the coordinator cannot be reached: " + status.error_message());
}

v1::RunId IdOf(int64_t run) {
  v1::RunId id;
  id.set_run(run);
  return id;
}

v1::BookId BookNamed(const std::string& name) {
  v1::BookId id;
  id.set_book(name);
  return id;
}

template <typename Request, typename Response>
absl::StatusOr<Response> Call(const std::shared_ptr<grpc::Channel>& channel,
                              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                           Response*),
                              const Request& request) {
  grpc::ClientContext call;
  Response response;
  TABIYA_RETURN_IF_ERROR(Explained((Stub(channel).*method)(&call, request, &response)));
  return response;
}

template <typename Response, typename Method>
absl::Status Stream(const std::shared_ptr<grpc::Channel>& channel, Method method, int64_t run,
                    const std::function<bool(const Response&)>& on_message) {
  Stub stub(channel);
  grpc::ClientContext call;
  const auto reader = (stub.*method)(&call, IdOf(run));
  bool wanted = true;
  for (Response response; reader->Read(&response);) {
    wanted = wanted && on_message(response);
    if (!wanted) call.TryCancel();
  }
  const grpc::Status status = reader->Finish();
  return wanted ? Explained(status) : absl::OkStatus();
}

// A write that fails ends the sending without an error: the call's own status has the reason.
absl::Status Send(grpc::ClientWriter<v1::SubmitRequest>& writer, const v1::RunSpec& spec,
                  const Client::PositionSource& next) {
  v1::SubmitRequest request;
  *request.mutable_spec() = spec;
  for (bool more = true; writer.Write(request) && !request.end();) {
    request.Clear();
    for (size_t bytes = 0; more && bytes < kBatchBytes;) {
      TABIYA_ASSIGN_OR_RETURN(std::optional<v1::InputPosition> position, next());
      more = position.has_value();
      if (position)
        bytes += (*request.mutable_batch()->add_positions() = *std::move(position)).ByteSizeLong();
    }
    if (!request.has_batch()) request.set_end(true);
  }
  writer.WritesDone();
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::SubmitResponse> Client::Submit(const v1::RunSpec& spec,
                                                  const PositionSource& next) const {
  Stub stub(channel_);
  grpc::ClientContext call;
  v1::SubmitResponse response;
  const auto writer = stub.Submit(&call, &response);
  absl::Status status = Send(*writer, spec, next);
  if (!status.ok()) call.TryCancel();
  status.Update(Explained(writer->Finish()));
  if (!status.ok()) return status;
  return response;
}

absl::StatusOr<v1::Run> Client::Get(int64_t run) const {
  return Call(channel_, &Stub::Get, IdOf(run));
}
absl::StatusOr<v1::Run> Client::Pause(int64_t run) const {
  return Call(channel_, &Stub::Pause, IdOf(run));
}
absl::StatusOr<v1::Run> Client::Resume(int64_t run) const {
  return Call(channel_, &Stub::Resume, IdOf(run));
}
absl::StatusOr<v1::Run> Client::Cancel(int64_t run) const {
  return Call(channel_, &Stub::Cancel, IdOf(run));
}

absl::StatusOr<v1::Summary> Client::Summarize(int64_t run) const {
  return Call(channel_, &Stub::Summarize, IdOf(run));
}

absl::StatusOr<std::vector<v1::Run>> Client::List(
    size_t most, const std::function<bool(const v1::Run&)>& wanted) const {
  std::vector<v1::Run> runs;
  for (v1::ListRequest request; runs.size() < most;) {
    TABIYA_ASSIGN_OR_RETURN(const v1::ListResponse page, Call(channel_, &Stub::List, request));
    if (page.runs().empty()) break;
    for (const v1::Run& run : page.runs()) {
      if (runs.size() < most && (!wanted || wanted(run))) runs.push_back(run);
      request.set_before(run.run());
    }
  }
  return runs;
}

absl::StatusOr<v1::ListProposalsResponse> Client::ListProposals(
    const v1::ListProposalsRequest& request) const {
  return Call(channel_, &Stub::ListProposals, request);
}

absl::StatusOr<v1::BookPage> Client::ShowBook(const v1::ShowBookRequest& request) const {
  return Call(channel_, &Stub::ShowBook, request);
}

absl::StatusOr<v1::StudyCost> Client::EstimateStudy(const v1::RunSpec& spec) const {
  return Call(channel_, &Stub::EstimateStudy, spec);
}

absl::StatusOr<v1::ListBooksResponse> Client::ListBooks() const {
  return Call(channel_, &Stub::ListBooks, v1::ListBooksRequest());
}

absl::StatusOr<std::string> Client::GetBook(const std::string& name) const {
  Stub stub(channel_);
  grpc::ClientContext call;
  const auto reader = stub.GetBook(&call, BookNamed(name));
  TABIYA_ASSIGN_OR_RETURN(const v1::BookChunk file,
                          ReadChunks([&](v1::BookChunk* chunk) { return reader->Read(chunk); }));
  TABIYA_RETURN_IF_ERROR(Explained(reader->Finish()));
  return file.contents();
}

absl::StatusOr<v1::BookId> Client::PutBook(const std::string& name, const std::string& file) const {
  Stub stub(channel_);
  grpc::ClientContext call;
  v1::BookId id;
  const auto writer = stub.PutBook(&call, &id);
  WriteChunks(name, file, [&](const v1::BookChunk& chunk) { return writer->Write(chunk); });
  writer->WritesDone();
  TABIYA_RETURN_IF_ERROR(Explained(writer->Finish()));
  return id;
}

absl::StatusOr<v1::BookInfo> Client::DeleteBook(const std::string& name) const {
  return Call(channel_, &Stub::DeleteBook, BookNamed(name));
}

absl::StatusOr<v1::NetInfo> Client::PutNet(const v1::Net& net) const {
  return Call(channel_, &Stub::PutNet, net);
}

absl::StatusOr<v1::Net> Client::GetNet(const std::string& id) const {
  v1::NetId request;
  request.set_net(id);
  return Call(channel_, &Stub::GetNet, request);
}

absl::StatusOr<v1::ListNetsResponse> Client::ListNets() const {
  return Call(channel_, &Stub::ListNets, v1::ListNetsRequest());
}

absl::StatusOr<v1::NetInfo> Client::Promote(const std::string& name, int64_t match) const {
  v1::PromoteRequest request;
  request.set_name(name);
  request.set_run(match);
  return Call(channel_, &Stub::Promote, request);
}

absl::Status Client::Watch(int64_t run, const std::function<bool(const v1::Run&)>& on_run) const {
  return Stream(channel_, &Stub::Watch, run, on_run);
}

absl::Status Client::Export(
    int64_t run, const std::function<bool(const v1::ExportResponse&)>& on_records) const {
  return Stream(channel_, &Stub::Export, run, on_records);
}

}  // namespace tabiya
