#include "tests/support/protocol.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "absl/strings/ascii.h"
#include "engine/search/bench.h"
#include "proto/status.h"
#include "tabiya/v1/runs.grpc.pb.h"
#include "tests/support/positions.h"
#include "worker/runner.h"
#include "worker/stream.h"

namespace tabiya {
namespace {

v1::RunId IdOf(int64_t run) {
  v1::RunId id;
  id.set_run(run);
  return id;
}

template <typename Request>
Request About(int64_t worker, const v1::LeaseResponse& lease) {
  Request request;
  request.set_worker(worker);
  request.add_leases(lease.lease());
  return request;
}

}  // namespace

std::vector<v1::SubmitRequest> Submitting(int first, int end, uint64_t nodes) {
  std::vector<v1::SubmitRequest> messages(3);
  messages[0].mutable_spec()->mutable_evaluate()->set_nodes(nodes);
  for (int number = first; number < end; ++number) {
    messages[1].mutable_batch()->add_positions()->set_fen(NumberedFen(number));
  }
  messages[2].set_end(true);
  return messages;
}

v1::ReportRequest ResultsOf(int64_t worker, const v1::LeaseResponse& lease) {
  Engines engines({}, nullptr);
  v1::ReportRequest request;
  request.set_worker(worker);
  for (const v1::LeasedJob& job : lease.jobs()) {
    v1::ReportedResult& reported = *request.add_results();
    reported.set_lease(lease.lease());
    reported.set_key(job.key());
    StopToken stop_token;
    *reported.mutable_result() = RunJob(job.job(), engines, stop_token);
  }
  return request;
}

ProtocolTest::ProtocolTest(const CoordinatorOptions& options)
    : database_(OpenBlankDatabase(scratch_.path())),
      coordinator_(Must(Coordinator::Start(*database_, ExtensionsOf(AllFeatures()), options))),
      local_(Must(coordinator_->Connect())) {}

v1::Token ProtocolTest::MakeToken(v1::Role role, const std::string& name) {
  v1::Token token;
  token.set_role(role);
  token.set_name(name);
  const Link before = std::exchange(link_, local_);
  token = Must(Call<v1::Token>("Cluster/CreateToken", token));
  link_ = before;
  return token;
}

void ProtocolTest::CallWith(const std::string& token) {
  link_ = Must(Link::Dial({coordinator_->address(), token}));
}

absl::StatusOr<std::string> ProtocolTest::Attend(const std::string& kind,
                                                 const google::protobuf::Message& request) {
  const std::string field = absl::AsciiStrToLower(kind);
  v1::WorkerMessage message;
  v1::WorkerMessage::GetReflection()
      ->MutableMessage(&message, v1::WorkerMessage::descriptor()->FindFieldByName(field))
      ->CopyFrom(request);
  const auto reply = WorkStream(link_).Ask(message, absl::Minutes(1));
  if (!reply.ok()) return reply.status();
  return v1::CoordinatorMessage::GetReflection()
      ->GetMessage(*reply, v1::CoordinatorMessage::descriptor()->FindFieldByName(field))
      .SerializeAsString();
}

absl::StatusOr<std::string> ProtocolTest::CallWithBytes(const std::string& path,
                                                        const std::string& request) {
  grpc::ClientContext call;
  grpc::CompletionQueue queue;
  grpc::Slice bytes(request);
  const auto channel = link_.Begin(call);
  const auto reader = grpc::GenericStub(channel).PrepareUnaryCall(&call, path, {&bytes, 1}, &queue);
  grpc::ByteBuffer response;
  grpc::Status status;
  reader->StartCall();
  reader->Finish(&response, &status, &call);
  void* tag = nullptr;
  bool finished = false;
  queue.Next(&tag, &finished);
  if (status.ok()) status = response.DumpToSingleSlice(&bytes);
  if (!status.ok()) return link_.End(call, status);
  return std::string(bytes.begin(), bytes.end());
}

absl::StatusOr<v1::SubmitResponse> ProtocolTest::Submit(
    const std::vector<v1::SubmitRequest>& messages) {
  grpc::ClientContext call;
  v1::Runs::Stub stub(link_.Begin(call));
  v1::SubmitResponse response;
  const auto writer = stub.Submit(&call, &response);
  for (const v1::SubmitRequest& message : messages) {
    if (!writer->Write(message)) break;
  }
  writer->WritesDone();
  if (const grpc::Status status = writer->Finish(); !status.ok()) return FromGrpc(status);
  return response;
}

int64_t ProtocolTest::Start(int first, int end, uint64_t nodes) {
  return Must(Submit(Submitting(first, end, nodes))).run().run();
}

absl::StatusOr<v1::Run> ProtocolTest::CallRuns(const std::string& method, int64_t run) {
  return Call<v1::Run>("Runs/" + method, IdOf(run));
}

v1::Run ProtocolTest::Watch(int64_t run) {
  grpc::ClientContext call;
  v1::Runs::Stub stub(link_.Begin(call));
  const auto reader = stub.Watch(&call, IdOf(run));
  v1::Run last;
  for (v1::Run message; reader->Read(&message);) last = message;
  Must(FromGrpc(reader->Finish()));
  return last;
}

std::vector<v1::Evaluation> ProtocolTest::Export(int64_t run) {
  grpc::ClientContext call;
  v1::Runs::Stub stub(link_.Begin(call));
  const auto reader = stub.Export(&call, IdOf(run));
  std::vector<v1::Evaluation> records;
  for (v1::ExportResponse message; reader->Read(&message);) {
    records.insert(records.end(), message.evaluations().begin(), message.evaluations().end());
  }
  Must(FromGrpc(reader->Finish()));
  return records;
}

int64_t ProtocolTest::Join(const std::string& name) {
  v1::JoinRequest request;
  request.set_name(name);
  if (!coordinator_->address().empty()) request.set_signature(BenchSignature());
  request.add_engines(EngineIdentity());
  return Must(Call<v1::JoinResponse>("Work/Join", request)).worker();
}

v1::LeaseResponse ProtocolTest::Lease(int64_t worker, uint32_t max_jobs, uint32_t wait_milliseconds,
                                      int64_t run) {
  v1::LeaseRequest request;
  request.set_worker(worker);
  request.set_max_jobs(max_jobs);
  request.set_wait_milliseconds(wait_milliseconds);
  request.set_run(run);
  return Must(Call<v1::LeaseResponse>("Work/Lease", request));
}

std::vector<std::string> ProtocolTest::Renew(int64_t worker, const v1::LeaseResponse& lease,
                                             int64_t progress) {
  auto request = About<v1::RenewRequest>(worker, lease);
  request.add_progress(progress);
  const auto response = Must(Call<v1::RenewResponse>("Work/Renew", request));
  return {response.revoked().begin(), response.revoked().end()};
}

void ProtocolTest::Release(int64_t worker, const v1::LeaseResponse& lease) {
  Must(Call<v1::ReleaseResponse>("Work/Release", About<v1::ReleaseRequest>(worker, lease)));
}

Verdicts ProtocolTest::Report(const v1::ReportRequest& request) {
  const auto response = Must(Call<v1::ReportResponse>("Work/Report", request));
  Verdicts verdicts(response.verdicts_size());
  for (int i = 0; i < response.verdicts_size(); ++i) verdicts[i] = response.verdicts(i);
  return verdicts;
}

int ProtocolTest::Drain(int64_t worker) {
  int jobs = 0;
  for (v1::LeaseResponse lease; (lease = Lease(worker, 1024)).jobs_size() > 0;) {
    EXPECT_EQ(Report(ResultsOf(worker, lease)), Verdicts(lease.jobs_size(), kAccepted));
    jobs += lease.jobs_size();
  }
  return jobs;
}

}  // namespace tabiya
