// A coordinator's methods, as plain calls. One that is put off is made again for a while.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "proto/call.h"
#include "proto/rpc.h"
#include "report/records.h"

namespace tabiya {

class Client {
 public:
  // Gives the next position, nothing at the end, or an error that abandons the submission.
  using PositionSource = std::function<absl::StatusOr<std::optional<v1::InputPosition>>()>;

  explicit Client(Link link) : link_(std::move(link)) {}

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(Rpc<Request, Response> rpc, const Request& request = {}) const {
    Response response;
    TABIYA_RETURN_IF_ERROR(Ask(rpc.name, request, response, [] { return true; }));
    return response;
  }

  // Goes on until the stream ends or on_message(response) returns false.
  template <typename Request, typename Response, typename Function>
  absl::Status Stream(Rpc<Request, Response> rpc, const Request& request,
                      Function on_message) const {
    Response response;
    return Ask(rpc.name, request, response, [&] { return on_message(response); });
  }

  // For any other exchange. `body` gives the call's status, and is run again if it was put off.
  absl::Status Attempt(const char* method,
                       const std::function<absl::Status(ClientCall&)>& body) const;

  absl::StatusOr<v1::SubmitResponse> Submit(const v1::RunSpec& spec, const PositionSource& next,
                                            std::optional<int> priority) const;
  absl::StatusOr<v1::Run> Get(int64_t run) const { return Call(rpc::kGetRun, IdOfRun(run)); }
  // The newest `most` of those that are `wanted`.
  absl::StatusOr<std::vector<v1::Run>> List(
      size_t most, const std::function<bool(const v1::Run&)>& wanted = nullptr) const;
  absl::StatusOr<v1::Summary> Summarize(int64_t run) const {
    return Call(rpc::kSummarize, IdOfRun(run));
  }
  using Visitor = std::function<absl::Status(const v1::ExportResponse&)>;
  // Hands the run's records to `visit` until that fails, and returns its failure.
  absl::Status Export(int64_t run, const Visitor& visit) const;
  // These stop early if standard output is closed.
  absl::Status Print(int64_t run, const Visitor& print) const;
  absl::Status Print(int64_t run, RecordPrinter& printer) const;

 private:
  absl::Status Ask(const char* method, const google::protobuf::Message& request,
                   google::protobuf::Message& response,
                   const std::function<bool()>& on_message) const;

  Link link_;
};

// Gives the positions of a list, which must outlive it.
Client::PositionSource SourceOf(const std::vector<v1::InputPosition>& positions);
inline std::optional<v1::InputPosition> NoPositions() { return std::nullopt; }

}  // namespace tabiya
