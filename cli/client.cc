#include "cli/client.h"

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include "absl/strings/match.h"
#include "engine/status.h"
#include "proto/books.h"
#include "proto/jobs.h"
#include "tabiya/v1/cluster.grpc.pb.h"
#include "tabiya/v1/runs.grpc.pb.h"

namespace tabiya {
namespace {

using Stub = v1::Runs::Stub;
using ClusterStub = v1::Cluster::Stub;

constexpr size_t kBatchBytes = kMaxMessageBytes / 16;
constexpr absl::Duration kLongestPutOff = absl::Seconds(60);

absl::Status Explained(const absl::Status& status) {
  if (!absl::IsUnavailable(status) || absl::StartsWith(status.message(), "PostgreSQL"))
    return status;
  return absl::UnavailableError("the coordinator cannot be reached: " + MessageOf(status));
}

// Makes a call with body(channel, call). A call that is put off has had no effect.
template <typename Body>
absl::Status Attempt(const Link& link, Body body) {
  const absl::Time deadline = absl::Now() + kLongestPutOff;
  for (Backoff backoff;;) {
    grpc::ClientContext call;
    const absl::Status status = link.End(call, body(link.Begin(call), call));
    if (!RetryDelayOf(status) || absl::Now() > deadline) return Explained(status);
    absl::SleepFor(backoff.After(status));
  }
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

template <typename Service, typename Request, typename Response>
absl::StatusOr<Response> Call(const Link& link,
                              grpc::Status (Service::*method)(grpc::ClientContext*, const Request&,
                                                              Response*),
                              const Request& request) {
  Response response;
  TABIYA_RETURN_IF_ERROR(Attempt(link, [&](const auto& channel, grpc::ClientContext& call) {
    return (Service(channel).*method)(&call, request, &response);
  }));
  return response;
}

template <typename Response, typename Method, typename Request>
absl::Status Stream(const Link& link, Method method, const Request& request,
                    const std::function<bool(const Response&)>& on_message) {
  return Attempt(link, [&](const auto& channel, grpc::ClientContext& call) {
    Stub stub(channel);
    const auto reader = (stub.*method)(&call, request);
    bool wanted = true;
    for (Response response; reader->Read(&response);) {
      wanted = wanted && on_message(response);
      if (!wanted) call.TryCancel();
    }
    const grpc::Status status = reader->Finish();
    return wanted ? status : grpc::Status::OK;
  });
}

// A write that fails ends the sending without an error: the call's own status has the reason.
absl::Status Send(grpc::ClientWriter<v1::SubmitRequest>& writer, v1::SubmitRequest request,
                  const Client::PositionSource& next) {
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
                                                  const PositionSource& next,
                                                  std::optional<int> priority) const {
  v1::SubmitRequest first;
  *first.mutable_spec() = spec;
  if (priority) first.set_priority(*priority);
  v1::SubmitResponse response;
  absl::Status sent;
  const absl::Status received = Attempt(link_, [&](const auto& channel, grpc::ClientContext& call) {
    Stub stub(channel);
    const auto writer = stub.Submit(&call, &response);
    writer->WaitForInitialMetadata();
    if (call.GetServerInitialMetadata().contains(kAdmittedKey)) sent = Send(*writer, first, next);
    if (!sent.ok()) call.TryCancel();
    return writer->Finish();
  });
  TABIYA_RETURN_IF_ERROR(sent);
  TABIYA_RETURN_IF_ERROR(received);
  return response;
}

absl::StatusOr<v1::Run> Client::Get(int64_t run) const {
  return Call(link_, &Stub::Get, IdOf(run));
}
absl::StatusOr<v1::Run> Client::Pause(int64_t run) const {
  return Call(link_, &Stub::Pause, IdOf(run));
}
absl::StatusOr<v1::Run> Client::Resume(int64_t run) const {
  return Call(link_, &Stub::Resume, IdOf(run));
}
absl::StatusOr<v1::Run> Client::Cancel(int64_t run) const {
  return Call(link_, &Stub::Cancel, IdOf(run));
}
absl::StatusOr<v1::Run> Client::Retry(int64_t run) const {
  return Call(link_, &Stub::Retry, IdOf(run));
}
absl::StatusOr<v1::Run> Client::Change(const v1::RunChange& change) const {
  return Call(link_, &Stub::Change, change);
}
absl::StatusOr<v1::Run> Client::Upgrade(const v1::UpgradeRequest& request) const {
  return Call(link_, &Stub::Upgrade, request);
}
absl::StatusOr<v1::Deletion> Client::Delete(const v1::DeleteRequest& request) const {
  return Call(link_, &Stub::Delete, request);
}

absl::StatusOr<v1::Summary> Client::Summarize(int64_t run) const {
  return Call(link_, &Stub::Summarize, IdOf(run));
}

absl::StatusOr<std::vector<v1::Run>> Client::List(
    size_t most, const std::function<bool(const v1::Run&)>& wanted) const {
  std::vector<v1::Run> runs;
  for (v1::ListRequest request; runs.size() < most;) {
    TABIYA_ASSIGN_OR_RETURN(const v1::ListResponse page, Call(link_, &Stub::List, request));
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
  return Call(link_, &Stub::ListProposals, request);
}

absl::StatusOr<v1::BookPage> Client::ShowBook(const v1::ShowBookRequest& request) const {
  return Call(link_, &Stub::ShowBook, request);
}

absl::StatusOr<v1::StudyCost> Client::EstimateStudy(const v1::RunSpec& spec) const {
  return Call(link_, &Stub::EstimateStudy, spec);
}

absl::StatusOr<v1::ListBooksResponse> Client::ListBooks() const {
  return Call(link_, &Stub::ListBooks, v1::ListBooksRequest());
}

absl::StatusOr<std::string> Client::GetBook(const std::string& name) const {
  absl::StatusOr<v1::BookChunk> file;
  TABIYA_RETURN_IF_ERROR(Attempt(link_, [&](const auto& channel, grpc::ClientContext& call) {
    Stub stub(channel);
    return ReceiveBook(call, stub.GetBook(&call, BookNamed(name)), file);
  }));
  if (!file.ok()) return file.status();
  return file->contents();
}

absl::StatusOr<v1::BookId> Client::PutBook(const std::string& name, const std::string& file) const {
  v1::BookId id;
  TABIYA_RETURN_IF_ERROR(Attempt(link_, [&](const auto& channel, grpc::ClientContext& call) {
    Stub stub(channel);
    const auto writer = stub.PutBook(&call, &id);
    WriteChunks(name, file, [&](const v1::BookChunk& chunk) { return writer->Write(chunk); });
    writer->WritesDone();
    return writer->Finish();
  }));
  return id;
}

absl::StatusOr<v1::BookInfo> Client::PublishBook(const std::string& name, bool published) const {
  v1::PublishBookRequest request;
  request.set_book(name);
  request.set_withdraw(!published);
  return Call(link_, &Stub::PublishBook, request);
}

absl::StatusOr<v1::BookInfo> Client::DeleteBook(const std::string& name) const {
  return Call(link_, &Stub::DeleteBook, BookNamed(name));
}

absl::StatusOr<v1::NetInfo> Client::PutNet(const v1::Net& net) const {
  return Call(link_, &Stub::PutNet, net);
}

absl::StatusOr<v1::Net> Client::GetNet(const std::string& id) const {
  v1::NetId request;
  request.set_net(id);
  return Call(link_, &Stub::GetNet, request);
}

absl::StatusOr<v1::ListNetsResponse> Client::ListNets() const {
  return Call(link_, &Stub::ListNets, v1::ListNetsRequest());
}

absl::StatusOr<v1::NetInfo> Client::Promote(const std::string& name, int64_t match) const {
  v1::PromoteRequest request;
  request.set_name(name);
  request.set_run(match);
  return Call(link_, &Stub::Promote, request);
}

absl::StatusOr<v1::ClusterStatus> Client::GetStatus() const {
  return Call(link_, &ClusterStub::GetStatus, v1::StatusRequest());
}
absl::StatusOr<v1::WorkerList> Client::ListWorkers(const v1::ListWorkersRequest& request) const {
  return Call(link_, &ClusterStub::ListWorkers, request);
}
absl::StatusOr<v1::Withdrawal> Client::Quarantine(const v1::WorkerChoice& choice) const {
  return Call(link_, &ClusterStub::Quarantine, choice);
}
absl::StatusOr<v1::WorkerList> Client::Restore(const v1::WorkerChoice& choice) const {
  return Call(link_, &ClusterStub::Restore, choice);
}
absl::StatusOr<v1::Token> Client::CreateToken(const v1::Token& token) const {
  return Call(link_, &ClusterStub::CreateToken, token);
}
absl::StatusOr<v1::TokenList> Client::ListTokens() const {
  return Call(link_, &ClusterStub::ListTokens, v1::ListTokensRequest());
}
absl::StatusOr<v1::Token> Client::RevokeToken(const v1::Token& token) const {
  return Call(link_, &ClusterStub::RevokeToken, token);
}

absl::Status Client::Watch(int64_t run, const std::function<bool(const v1::Run&)>& on_run) const {
  return Stream(link_, &Stub::Watch, IdOf(run), on_run);
}

absl::Status Client::Export(
    int64_t run, const std::function<bool(const v1::ExportResponse&)>& on_records) const {
  return Stream(link_, &Stub::Export, IdOf(run), on_records);
}

}  // namespace tabiya
