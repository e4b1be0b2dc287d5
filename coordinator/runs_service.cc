#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "coordinator/campaigns/studies/study.h"
#include "coordinator/nets.h"
#include "coordinator/proposals.h"
#include "coordinator/scheduler.h"
#include "coordinator/services.h"
#include "coordinator/submission.h"
#include "db/workers.h"
#include "engine/status.h"
#include "proto/jobs.h"
#include "proto/status.h"
#include "tabiya/v1/runs.grpc.pb.h"

namespace tabiya {
namespace {

constexpr absl::Duration kWatchInterval = absl::Milliseconds(250);
constexpr int64_t kWorthTidying = 100;  // Records.
constexpr int64_t kExportPage = 512;
constexpr uint32_t kDefaultListed = 100;
constexpr uint32_t kMostListed = 1000;
// Callers are not told apart, so every run has this owner.
constexpr const char* kOwner = "local";

v1::Run ToMessage(const db::Run& row) {
  v1::Run run;
  v1::Run::State state = v1::Run::STATE_UNSPECIFIED;
  v1::Run::State_Parse("STATE_" + absl::AsciiStrToUpper(row.state), &state);
  run.set_run(row.id);
  run.set_state(state);
  *run.mutable_spec() = SpecOf(row);
  run.set_owner(row.owner);
  run.set_created(row.created);
  run.set_total(row.total);
  run.set_done(row.done);
  run.set_failed(row.failed);
  run.set_refused(row.refused);
  run.set_error(row.error);
  return run;
}

class RunsService final : public v1::Runs::Service {
 public:
  explicit RunsService(ServiceContext context) : context_(context) {}

  grpc::Status Submit(grpc::ServerContext* /*call*/, grpc::ServerReader<v1::SubmitRequest>* reader,
                      v1::SubmitResponse* response) override {
    return ToGrpc(Receive(*reader, *response));
  }

  grpc::Status Get(grpc::ServerContext* /*call*/, const v1::RunId* id, v1::Run* response) override {
    const absl::StatusOr<db::Run> run = Read(id->run());
    if (run.ok()) *response = Described(*run);
    return ToGrpc(run.status());
  }

  grpc::Status List(grpc::ServerContext* /*call*/, const v1::ListRequest* request,
                    v1::ListResponse* response) override {
    const auto runs = context_.database.Fetch([&](db::Connection& connection) {
      return db::ListRuns(
          connection, request->before() > 0 ? request->before() : INT64_MAX,
          request->limit() > 0 ? std::min(request->limit(), kMostListed) : kDefaultListed);
    });
    if (!runs.ok()) return ToGrpc(runs.status());
    size_t bytes = 0;
    for (const db::Run& run : *runs) {
      bytes += (*response->add_runs() = Described(run)).ByteSizeLong();
      if (bytes > kMaxMessageBytes / 2) break;
    }
    return grpc::Status::OK;
  }

  grpc::Status Watch(grpc::ServerContext* /*call*/, const v1::RunId* id,
                     grpc::ServerWriter<v1::Run>* writer) override {
    return ToGrpc(SendProgress(id->run(), *writer));
  }

  grpc::Status Pause(grpc::ServerContext* /*call*/, const v1::RunId* id,
                     v1::Run* response) override {
    return ToGrpc(SetState(id->run(), "paused", *response));
  }
  grpc::Status Resume(grpc::ServerContext* /*call*/, const v1::RunId* id,
                      v1::Run* response) override {
    return ToGrpc(SetState(id->run(), "running", *response));
  }
  grpc::Status Cancel(grpc::ServerContext* /*call*/, const v1::RunId* id,
                      v1::Run* response) override {
    return ToGrpc(SetState(id->run(), "cancelled", *response));
  }

  grpc::Status Export(grpc::ServerContext* /*call*/, const v1::RunId* id,
                      grpc::ServerWriter<v1::ExportResponse>* writer) override {
    return ToGrpc(SendRecords(id->run(), *writer));
  }

  grpc::Status Summarize(grpc::ServerContext* /*call*/, const v1::RunId* id,
                         v1::Summary* response) override {
    return ToGrpc(context_.database.Transact([&](db::Connection& connection) -> absl::Status {
      TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::GetRun(connection, id->run()));
      TABIYA_ASSIGN_OR_RETURN(const Campaign* campaign, Campaign::For(SpecOf(run)));
      TABIYA_ASSIGN_OR_RETURN(*response, campaign->Summarize(connection, run));
      return absl::OkStatus();
    }));
  }

  grpc::Status EstimateStudy(grpc::ServerContext* /*call*/, const v1::RunSpec* request,
                             v1::StudyCost* response) override {
    return ToGrpc(Answer(context_, tabiya::EstimateStudy, *request, *response));
  }

  grpc::Status ListProposals(grpc::ServerContext* /*call*/, const v1::ListProposalsRequest* request,
                             v1::ListProposalsResponse* response) override {
    return ToGrpc(Answer(context_, tabiya::ListProposals, *request, *response));
  }

  grpc::Status ShowBook(grpc::ServerContext* /*call*/, const v1::ShowBookRequest* request,
                        v1::BookPage* response) override {
    return ToGrpc(Answer(context_, tabiya::ShowBook, *request, *response));
  }
  grpc::Status ListBooks(grpc::ServerContext* /*call*/, const v1::ListBooksRequest* request,
                         v1::ListBooksResponse* response) override {
    return ToGrpc(Answer(context_, tabiya::ListBooks, *request, *response));
  }
  grpc::Status GetBook(grpc::ServerContext* /*call*/, const v1::BookId* request,
                       grpc::ServerWriter<v1::BookChunk>* writer) override {
    return ToGrpc(SendBook(context_, *request, *writer));
  }
  grpc::Status PutBook(grpc::ServerContext* /*call*/, grpc::ServerReader<v1::BookChunk>* reader,
                       v1::BookId* response) override {
    const auto file = ReadChunks([&](v1::BookChunk* chunk) { return reader->Read(chunk); });
    return ToGrpc(file.ok() ? Answer(context_, tabiya::PutBook, *file, *response) : file.status());
  }
  grpc::Status DeleteBook(grpc::ServerContext* /*call*/, const v1::BookId* request,
                          v1::BookInfo* response) override {
    return ToGrpc(Answer(context_, tabiya::DeleteBook, *request, *response));
  }

  grpc::Status PutNet(grpc::ServerContext* /*call*/, const v1::Net* request,
                      v1::NetInfo* response) override {
    return ToGrpc(Answer(context_, tabiya::PutNet, *request, *response));
  }
  grpc::Status GetNet(grpc::ServerContext* /*call*/, const v1::NetId* request,
                      v1::Net* response) override {
    return ToGrpc(Answer(context_, tabiya::GetNet, *request, *response));
  }
  grpc::Status ListNets(grpc::ServerContext* /*call*/, const v1::ListNetsRequest* request,
                        v1::ListNetsResponse* response) override {
    return ToGrpc(Answer(context_, tabiya::ListNets, *request, *response));
  }
  grpc::Status Promote(grpc::ServerContext* /*call*/, const v1::PromoteRequest* request,
                       v1::NetInfo* response) override {
    return ToGrpc(Answer(context_, tabiya::Promote, *request, *response));
  }

 private:
  absl::StatusOr<db::Run> Read(int64_t id) {
    return context_.database.Fetch(
        [&](db::Connection& connection) { return db::GetRun(connection, id); });
  }

  v1::Run Described(const db::Run& row) {
    v1::Run run = ToMessage(row);
    if (row.state != "running") return run;
    const auto needs = context_.database.Fetch(
        [&](db::Connection& connection) { return db::UnmetNeeds(connection, row.id); });
    if (needs.ok() && !needs->empty())
      run.set_unserved("no worker in touch offers " + absl::StrJoin(*needs, " and "));
    return run;
  }

  absl::Status Receive(grpc::ServerReader<v1::SubmitRequest>& reader,
                       v1::SubmitResponse& response) {
    v1::SubmitRequest request;
    if (!reader.Read(&request) || !request.has_spec()) {
      return Invalid("the first message must be the run's specification");
    }
    TABIYA_ASSIGN_OR_RETURN(Submission submission,
                            Submission::Begin(context_.database, request.spec(), kOwner));
    while (true) {
      if (!reader.Read(&request)) {
        return Invalid("the submission stopped before its end, or had a message of over ",
                       kMaxMessageBytes, " bytes");
      }
      if (request.end()) break;
      if (!request.has_batch()) return Invalid("only positions may follow the specification");
      TABIYA_RETURN_IF_ERROR(submission.Add(request.batch()));
    }
    TABIYA_ASSIGN_OR_RETURN(const Submission::Receipt receipt, submission.Finish());
    TABIYA_ASSIGN_OR_RETURN(db::Run run, Read(receipt.run));
    TABIYA_RETURN_IF_ERROR(context_.scheduler.Advance(run).status());
    TABIYA_ASSIGN_OR_RETURN(run, Read(receipt.run));
    *response.mutable_run() = Described(run);
    response.set_resumed(receipt.resumed);
    return absl::OkStatus();
  }

  absl::Status SendProgress(int64_t id, grpc::ServerWriter<v1::Run>& writer) {
    while (!context_.changes.closed()) {
      const uint64_t seen = context_.changes.count();
      TABIYA_ASSIGN_OR_RETURN(const db::Run run, Read(id));
      // Before the last word, since a command's own server stops soon after it.
      if (run.state == "done" && run.total >= kWorthTidying)
        TABIYA_RETURN_IF_ERROR(context_.database.With(db::TidyQueue));
      if (!writer.Write(Described(run)) || run.state != "running") return absl::OkStatus();
      TABIYA_ASSIGN_OR_RETURN(const bool advanced, context_.scheduler.Advance(run));
      if (!advanced) context_.changes.Await(seen, kWatchInterval);
    }
    return absl::UnavailableError("the coordinator is stopping");
  }

  absl::Status SetState(int64_t id, const std::string& state, v1::Run& response) {
    return context_.database.Transact([&](db::Connection& connection) -> absl::Status {
      TABIYA_ASSIGN_OR_RETURN(db::Run run, db::LockRun(connection, id));
      if (run.state != state && !run.IsUnfinished()) {
        return absl::FailedPreconditionError(absl::StrCat("run ", id, " is already ", run.state));
      }
      if (state == "cancelled") TABIYA_RETURN_IF_ERROR(db::DropJobs(connection, id));
      run.state = state;
      response = ToMessage(run);
      return db::SetRunState(connection, id, state);
    });
  }

  absl::Status SendRecords(int64_t id, grpc::ServerWriter<v1::ExportResponse>& writer) {
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, Read(id));
    TABIYA_ASSIGN_OR_RETURN(const Campaign* campaign, Campaign::For(SpecOf(run)));
    for (int64_t first = 0; first < run.planned; first += kExportPage) {
      TABIYA_ASSIGN_OR_RETURN(
          const auto records, context_.database.Fetch([&](db::Connection& connection) {
            return campaign->Export(connection, run, first, first + kExportPage);
          }));
      v1::ExportResponse message;
      size_t bytes = 0;
      for (const v1::ExportResponse& record : records) {
        message.MergeFrom(record);
        bytes += record.ByteSizeLong();
        if (bytes < kMaxMessageBytes / 4 && &record != &records.back()) continue;
        if (!writer.Write(message)) return absl::CancelledError("the client has gone");
        message.Clear();
        bytes = 0;
      }
    }
    return absl::OkStatus();
  }

  ServiceContext context_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeRunsService(ServiceContext context) {
  return std::make_unique<RunsService>(context);
}

}  // namespace tabiya
