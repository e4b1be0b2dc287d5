// A coordinator on a database of its own, and the calls that users and workers make to it.
#pragma once

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "cli/features.h"
#include "coordinator/coordinator.h"
#include "proto/link.h"
#include "tabiya/v1/cluster.pb.h"
#include "tabiya/v1/runs.pb.h"
#include "tabiya/v1/work.pb.h"
#include "tests/support/database.h"
#include "tests/support/scratch.h"

namespace tabiya {

using Verdicts = std::vector<v1::ReportResponse::Verdict>;
inline constexpr auto kAccepted = v1::ReportResponse::VERDICT_ACCEPTED;
inline constexpr auto kDropped = v1::ReportResponse::VERDICT_DROPPED;
inline constexpr auto kFailed = v1::ReportResponse::VERDICT_FAILED;

// The messages that submit the numbered positions from `first` up to `end`.
std::vector<v1::SubmitRequest> Submitting(int first, int end, uint64_t nodes = 1);
// The true results of a lease's jobs.
v1::ReportRequest ResultsOf(int64_t worker, const v1::LeaseResponse& lease);

template <typename Message>
Message Parsed(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

class ProtocolTest : public testing::Test {
 protected:
  // No lease runs out by itself, however slow the machine.
  static constexpr std::chrono::hours kForEver{1};
  explicit ProtocolTest(const CoordinatorOptions& options = {.lease_term = kForEver});

  v1::Token MakeToken(v1::Role role, const std::string& name = "");
  // Later calls go over TCP, with this token or a new one.
  void CallWith(const std::string& token);
  void CallAs(v1::Role role, const std::string& name = "") {
    CallWith(MakeToken(role, name).secret());
  }
  void CallAsLocal() { link_ = local_; }

  absl::StatusOr<v1::SubmitResponse> Submit(const std::vector<v1::SubmitRequest>& messages);
  int64_t Start(int first, int end, uint64_t nodes = 1);
  // `method` is Get, Pause, Resume or Cancel.
  absl::StatusOr<v1::Run> CallRuns(const std::string& method, int64_t run);
  v1::Run Get(int64_t run) { return Must(CallRuns("Get", run)); }
  // The last message of Watch.
  v1::Run Watch(int64_t run);
  std::vector<v1::Evaluation> Export(int64_t run);

  int64_t Join(const std::string& name = "");
  v1::LeaseResponse Lease(int64_t worker, uint32_t max_jobs, uint32_t wait_milliseconds = 0,
                          int64_t run = 0);
  // Returns the revoked leases.
  std::vector<std::string> Renew(int64_t worker, const v1::LeaseResponse& lease,
                                 int64_t progress = 1);
  void Release(int64_t worker, const v1::LeaseResponse& lease);
  Verdicts Report(const v1::ReportRequest& request);
  // Does jobs until there are none, and returns how many.
  int Drain(int64_t worker);

  // One request on a new stream of a worker. `kind` is as "Lease".
  absl::StatusOr<std::string> Attend(const std::string& kind,
                                     const google::protobuf::Message& request);
  // Any method that answers one message with one, by its path.
  absl::StatusOr<std::string> CallWithBytes(const std::string& path, const std::string& request);
  template <typename Response>
  absl::StatusOr<Response> Call(const std::string& method,
                                const google::protobuf::Message& request) {
    const auto bytes = method.starts_with("Work/") && !method.starts_with("Work/Get")
                           ? Attend(method.substr(5), request)
                           : CallWithBytes("/tabiya.v1." + method, request.SerializeAsString());
    if (!bytes.ok()) return bytes.status();
    Response response;
    response.ParseFromString(*bytes);
    return response;
  }

  // With the request in Protobuf's text format.
  template <typename Request, typename Response>
  absl::StatusOr<Response> Say(const std::string& method, const std::string& text) {
    return Call<Response>(method, Parsed<Request>(text));
  }

  std::string Sql(const std::string& sql) { return tabiya::Sql(*database_, sql); }
  void LetLeasesRunOut() { Sql("UPDATE leases SET expires = now() - interval '1 s'"); }

  ScratchDirectory scratch_;
  std::unique_ptr<db::Database> database_;
  std::unique_ptr<Coordinator> coordinator_;
  const Link local_;
  Link link_ = local_;
};

}  // namespace tabiya
