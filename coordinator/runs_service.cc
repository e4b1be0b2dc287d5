#include "coordinator/books/sending.h"
#include "coordinator/campaigns/studies/study.h"
#include "coordinator/games.h"
#include "coordinator/nets.h"
#include "coordinator/proposals.h"
#include "coordinator/runs.h"
#include "coordinator/scheduler.h"
#include "coordinator/serving.h"
#include "coordinator/upgrade.h"
#include "db/deletion.h"
#include "proto/jobs.h"
#include "tabiya/v1/runs.grpc.pb.h"

namespace tabiya {
namespace {

constexpr absl::Duration kWatchInterval = absl::Milliseconds(250);
constexpr int64_t kWorthTidying = 100;  // Records.
constexpr int64_t kExportPage = 512;

class RunsService final : public v1::Runs::Service {
 public:
  explicit RunsService(const ServiceContext& context) : context_(context) {}

  grpc::Status Submit(grpc::ServerContext* call, grpc::ServerReader<v1::SubmitRequest>* reader,
                      v1::SubmitResponse* response) override {
    return Serve(call, __func__, Gate::kHeavy).With([&](const Caller& caller) {
      call->AddInitialMetadata(kAdmittedKey, "yes");
      reader->SendInitialMetadata();
      return Receive(caller, *reader, *response);
    });
  }
  grpc::Status Upgrade(grpc::ServerContext* call, const v1::UpgradeRequest* request,
                       v1::Run* response) override {
    return Serve(call, __func__, Gate::kHeavy).With([&](const Caller& caller) {
      return Fork(caller, *request, *response);
    });
  }
  grpc::Status Watch(grpc::ServerContext* call, const v1::RunId* id,
                     grpc::ServerWriter<v1::Run>* writer) override {
    return Serve(call, __func__).With([&](const Caller& caller) {
      return SendProgress(caller, id->run(), *writer);
    });
  }
  grpc::Status Export(grpc::ServerContext* call, const v1::RunId* id,
                      grpc::ServerWriter<v1::ExportResponse>* writer) override {
    return Serve(call, __func__).With([&](const Caller& caller) {
      return SendRecords(caller, id->run(), *writer);
    });
  }
  grpc::Status Delete(grpc::ServerContext* call, const v1::DeleteRequest* request,
                      v1::Deletion* response) override {
    grpc::Status status = Serve(call, __func__, Gate::kHeavy).Answer(DeleteRun, request, response);
    // Autovacuum gets there too, on a server that lives long enough.
    if (response->deleted()) context_.database.With(db::ReclaimRoom).IgnoreError();
    return status;
  }

  grpc::Status Get(grpc::ServerContext* call, const v1::RunId* request,
                   v1::Run* response) override {
    return Serve(call, __func__).Answer(GetRun, request, response);
  }
  grpc::Status List(grpc::ServerContext* call, const v1::ListRequest* request,
                    v1::ListResponse* response) override {
    return Serve(call, __func__).Answer(ListRuns, request, response);
  }
  grpc::Status Pause(grpc::ServerContext* call, const v1::RunId* request,
                     v1::Run* response) override {
    return Serve(call, __func__).Answer(PauseRun, request, response);
  }
  grpc::Status Resume(grpc::ServerContext* call, const v1::RunId* request,
                      v1::Run* response) override {
    return Serve(call, __func__).Answer(ResumeRun, request, response);
  }
  grpc::Status Cancel(grpc::ServerContext* call, const v1::RunId* request,
                      v1::Run* response) override {
    return Serve(call, __func__).Answer(CancelRun, request, response);
  }
  grpc::Status Retry(grpc::ServerContext* call, const v1::RunId* request,
                     v1::Run* response) override {
    return Serve(call, __func__).Answer(RetryRun, request, response);
  }
  grpc::Status Change(grpc::ServerContext* call, const v1::RunChange* request,
                      v1::Run* response) override {
    return Serve(call, __func__).Answer(ChangeRun, request, response);
  }
  grpc::Status ListGames(grpc::ServerContext* call, const v1::ListGamesRequest* request,
                         v1::GameList* response) override {
    return Serve(call, __func__).Answer(tabiya::ListGames, request, response);
  }
  grpc::Status Summarize(grpc::ServerContext* call, const v1::RunId* request,
                         v1::Summary* response) override {
    return Serve(call, __func__).Answer(SummarizeRun, request, response);
  }
  grpc::Status EstimateStudy(grpc::ServerContext* call, const v1::RunSpec* request,
                             v1::StudyCost* response) override {
    return Serve(call, __func__, Gate::kHeavy).Answer(tabiya::EstimateStudy, request, response);
  }
  grpc::Status ListProposals(grpc::ServerContext* call, const v1::ListProposalsRequest* request,
                             v1::ListProposalsResponse* response) override {
    return Serve(call, __func__).Answer(tabiya::ListProposals, request, response);
  }

  grpc::Status ShowBook(grpc::ServerContext* call, const v1::ShowBookRequest* request,
                        v1::BookPage* response) override {
    return Serve(call, __func__).Answer(tabiya::ShowBook, request, response);
  }
  grpc::Status ListBooks(grpc::ServerContext* call, const v1::ListBooksRequest* request,
                         v1::ListBooksResponse* response) override {
    return Serve(call, __func__).Answer(tabiya::ListBooks, request, response);
  }
  grpc::Status DeleteBook(grpc::ServerContext* call, const v1::BookId* request,
                          v1::BookInfo* response) override {
    return Serve(call, __func__).Answer(tabiya::DeleteBook, request, response);
  }
  grpc::Status PublishBook(grpc::ServerContext* call, const v1::PublishBookRequest* request,
                           v1::BookInfo* response) override {
    return Serve(call, __func__).Answer(tabiya::PublishBook, request, response);
  }
  grpc::Status GetBook(grpc::ServerContext* call, const v1::BookId* request,
                       grpc::ServerWriter<v1::BookChunk>* writer) override {
    const Serving serving = Serve(call, __func__, Gate::kHeavy);
    // A published run shows the hash of a book that may be private.
    return serving.With([&](const Caller& caller) {
      return request->has_hash() ? Invalid("a user asks for a book by its name")
                                 : SendBook(serving, caller, *request, *writer);
    });
  }
  grpc::Status PutBook(grpc::ServerContext* call, grpc::ServerReader<v1::BookChunk>* reader,
                       v1::BookId* response) override {
    const Serving serving = Serve(call, __func__, Gate::kHeavy);
    return serving.With([&](const Caller& caller) {
      const auto file = ReadChunks([&](v1::BookChunk* chunk) { return reader->Read(chunk); });
      return file.ok() ? serving.Ask(tabiya::PutBook, caller, *file, *response) : file.status();
    });
  }

  grpc::Status PutNet(grpc::ServerContext* call, const v1::Net* request,
                      v1::NetInfo* response) override {
    return Serve(call, __func__).Answer(tabiya::PutNet, request, response);
  }
  grpc::Status GetNet(grpc::ServerContext* call, const v1::NetId* request,
                      v1::Net* response) override {
    return Serve(call, __func__).Answer(tabiya::GetNet, request, response);
  }
  grpc::Status ListNets(grpc::ServerContext* call, const v1::ListNetsRequest* request,
                        v1::ListNetsResponse* response) override {
    return Serve(call, __func__).Answer(tabiya::ListNets, request, response);
  }
  grpc::Status Promote(grpc::ServerContext* call, const v1::PromoteRequest* request,
                       v1::NetInfo* response) override {
    return Serve(call, __func__).Answer(tabiya::Promote, request, response);
  }

 private:
  Serving Serve(grpc::ServerContext* call, const char* method, int weight = 1) const {
    return {context_, call, method, {v1::ROLE_USER, weight}};
  }

  absl::StatusOr<db::Run> Read(const Caller& caller, int64_t id) {
    return context_.database.Look([&](db::Connection& c) { return ReadRun(c, caller, id); });
  }

  absl::StatusOr<v1::Run> Described(const db::Run& row) {
    return context_.database.Look([&](db::Connection& c) { return DescribeRun(c, row); });
  }

  Submission::Terms TermsFor(const Caller& caller) const {
    return {.owner = caller.owner,
            .most_nodes =
                caller.IsAdmin() ? std::nullopt : std::optional(context_.options.users_most_nodes)};
  }

  // Plans its first round, which may finish it.
  absl::StatusOr<v1::Run> Started(const Caller& caller, int64_t id) {
    TABIYA_ASSIGN_OR_RETURN(db::Run run, Read(caller, id));
    TABIYA_RETURN_IF_ERROR(context_.scheduler.Advance(run).status());
    TABIYA_ASSIGN_OR_RETURN(run, Read(caller, id));
    return Described(run);
  }

  absl::Status Receive(const Caller& caller, grpc::ServerReader<v1::SubmitRequest>& reader,
                       v1::SubmitResponse& response) {
    v1::SubmitRequest request;
    if (!reader.Read(&request) || !request.has_spec()) {
      return Invalid("the first message must be the run's specification");
    }
    TABIYA_RETURN_IF_ERROR(CheckPriority(caller, request.priority()));
    Submission::Terms terms = TermsFor(caller);
    if (request.has_priority()) terms.priority = request.priority();
    TABIYA_ASSIGN_OR_RETURN(Submission submission,
                            Submission::Begin(context_.database, request.spec(), terms));
    while (true) {
      if (!reader.Read(&request)) {
        return Invalid("the submission stopped before its end, or had a message of over ",
                       kMaxMessageBytes, " bytes");
      }
      if (request.end()) break;
      if (!request.has_batch()) return Invalid("only positions may follow the specification");
      TABIYA_RETURN_IF_ERROR(submission.Add(request.batch()));
    }
    TABIYA_RETURN_IF_ERROR(context_.gate.Recheck(caller));
    TABIYA_ASSIGN_OR_RETURN(const Submission::Receipt receipt, submission.Finish());
    TABIYA_ASSIGN_OR_RETURN(*response.mutable_run(), Started(caller, receipt.run));
    response.set_resumed(receipt.resumed);
    return absl::OkStatus();
  }

  // The new run has the old one's owner.
  absl::Status Fork(const Caller& caller, const v1::UpgradeRequest& request, v1::Run& response) {
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, context_.database.Look([&](db::Connection& c) {
      return ReadOwnRun(c, caller, request.run());
    }));
    Submission::Terms terms = TermsFor(caller);
    terms.owner = run.owner;
    TABIYA_ASSIGN_OR_RETURN(const Submission::Receipt receipt,
                            UpgradeRun(context_.database, run, request.engine(), terms));
    TABIYA_ASSIGN_OR_RETURN(response, Started(caller, receipt.run));
    return absl::OkStatus();
  }

  absl::Status SendProgress(const Caller& caller, int64_t id, grpc::ServerWriter<v1::Run>& writer) {
    while (!context_.changes.closed()) {
      const uint64_t seen = context_.changes.count();
      TABIYA_RETURN_IF_ERROR(context_.gate.Recheck(caller));
      TABIYA_ASSIGN_OR_RETURN(const db::Run run, Read(caller, id));
      // Before the last word, since a command's own server stops soon after it.
      if (context_.options.listen.empty() && run.state == "done" && run.total >= kWorthTidying)
        TABIYA_RETURN_IF_ERROR(context_.database.With(db::TidyQueue));
      TABIYA_ASSIGN_OR_RETURN(const v1::Run message, Described(run));
      if (!writer.Write(message) || run.state != "running") return absl::OkStatus();
      TABIYA_ASSIGN_OR_RETURN(const bool advanced, context_.scheduler.Advance(run));
      if (!advanced) context_.changes.Await(seen, kWatchInterval);
    }
    return absl::UnavailableError("the coordinator is stopping");
  }

  absl::Status SendRecords(const Caller& caller, int64_t id,
                           grpc::ServerWriter<v1::ExportResponse>& writer) {
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, Read(caller, id));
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

  const ServiceContext& context_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeRunsService(const ServiceContext& context) {
  return std::make_unique<RunsService>(context);
}

}  // namespace tabiya
