#include "client/client.h"

#include <iostream>

#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr size_t kBatchBytes = kMaxMessageBytes / 16;
constexpr absl::Duration kLongestPutOff = absl::Seconds(60);

absl::Status Explained(const absl::Status& status) {
  if (!absl::IsUnavailable(status) || absl::StartsWith(status.message(), "PostgreSQL"))
    return status;
  return absl::UnavailableError("the coordinator cannot be reached: " + MessageOf(status));
}

// A write that fails ends the sending without an error: the call's own status has the reason.
absl::Status Send(ClientCall& writer, v1::SubmitRequest request,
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
  writer.EndWrites();
  return absl::OkStatus();
}

}  // namespace

// A call that is put off has had no effect.
absl::Status Client::Attempt(const char* method,
                             const std::function<absl::Status(ClientCall&)>& body) const {
  const absl::Time deadline = absl::Now() + kLongestPutOff;
  for (Backoff backoff;;) {
    ClientCall call(link_, method);
    const absl::Status status = body(call);
    if (!RetryDelayOf(status) || absl::Now() > deadline) return Explained(status);
    absl::SleepFor(backoff.After(status));
  }
}

absl::Status Client::Ask(const char* method, const google::protobuf::Message& request,
                         google::protobuf::Message& response,
                         const std::function<bool()>& on_message) const {
  return Attempt(method, [&](ClientCall& call) {
    call.Write(request);
    call.EndWrites();
    while (call.Read(response)) {
      if (!on_message()) return absl::OkStatus();
    }
    return call.Finish();
  });
}

absl::StatusOr<v1::SubmitResponse> Client::Submit(const v1::RunSpec& spec,
                                                  const PositionSource& next,
                                                  std::optional<int> priority) const {
  v1::SubmitRequest first;
  *first.mutable_spec() = spec;
  if (priority) first.set_priority(*priority);
  v1::SubmitResponse response;
  TABIYA_RETURN_IF_ERROR(Attempt(rpc::kSubmit.name, [&](ClientCall& call) {
    if (call.AwaitHeader(kAdmittedKey)) TABIYA_RETURN_IF_ERROR(Send(call, first, next));
    while (call.Read(response)) {
    }
    return call.Finish();
  }));
  return response;
}

absl::StatusOr<std::vector<v1::Run>> Client::List(
    size_t most, const std::function<bool(const v1::Run&)>& wanted) const {
  std::vector<v1::Run> runs;
  for (v1::ListRequest request; runs.size() < most;) {
    TABIYA_ASSIGN_OR_RETURN(const v1::ListResponse page, Call(rpc::kListRuns, request));
    if (page.runs().empty()) break;
    for (const v1::Run& run : page.runs()) {
      if (runs.size() < most && (!wanted || wanted(run))) runs.push_back(run);
      request.set_before(run.run());
    }
  }
  return runs;
}

absl::Status Client::Export(int64_t run, const Visitor& visit) const {
  absl::Status visited;
  TABIYA_RETURN_IF_ERROR(Stream(rpc::kExport, IdOfRun(run), [&](const v1::ExportResponse& records) {
    return (visited = visit(records)).ok();
  }));
  return visited;
}

absl::Status Client::Print(int64_t run, const Visitor& print) const {
  return Export(run, [&](const v1::ExportResponse& records) {
    return std::cout.good() ? print(records)
                            : absl::DataLossError("the output could not be written");
  });
}

absl::Status Client::Print(int64_t run, RecordPrinter& printer) const {
  TABIYA_RETURN_IF_ERROR(Print(run, std::bind_front(&RecordPrinter::Print, &printer)));
  printer.Finish();
  return absl::OkStatus();
}

Client::PositionSource SourceOf(const std::vector<v1::InputPosition>& positions) {
  return [&positions, next = positions.begin()]() mutable {
    return next == positions.end() ? std::nullopt : std::optional(*next++);
  };
}

}  // namespace tabiya
