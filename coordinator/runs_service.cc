#include "coordinator/game_list.h"
#include "coordinator/rpc_table.h"
#include "coordinator/runs.h"
#include "coordinator/scheduler.h"
#include "coordinator/submission.h"
#include "coordinator/transfer/dump.h"
#include "coordinator/transfer/load.h"
#include "coordinator/upgrade.h"
#include "db/deletion.h"
#include "proto/jobs.h"
#include "proto/link.h"

namespace tabiya {
namespace {

constexpr absl::Duration kWatchInterval = absl::Milliseconds(250);
constexpr int64_t kWorthVacuuming = 100;  // Records.
constexpr int64_t kExportPage = 512;

absl::StatusOr<db::Run> RowOfRun(const ServiceContext& context, const Caller& caller, int64_t id) {
  return context.database.Read([&](db::Connection& c) { return ReadRun(c, caller, id); });
}

absl::StatusOr<v1::Run> MessageOfRun(const ServiceContext& context, const db::Run& row) {
  return context.database.Read([&](db::Connection& c) { return DescribeRun(c, row); });
}

Submission::Terms TermsFor(const ServiceContext& context, const Caller& caller) {
  if (caller.IsAdmin()) return {.owner = caller.owner};
  return {.owner = caller.owner,
          .most_nodes = context.options.users_most_nodes,
          .most_bytes = context.options.users_most_bytes};
}

// Plans its first round, which may finish it.
absl::StatusOr<v1::Run> Started(const ServiceContext& context, const Caller& caller, int64_t id) {
  TABIYA_ASSIGN_OR_RETURN(db::Run run, RowOfRun(context, caller, id));
  TABIYA_RETURN_IF_ERROR(context.scheduler.Advance(run).status());
  TABIYA_ASSIGN_OR_RETURN(run, RowOfRun(context, caller, id));
  return MessageOfRun(context, run);
}

absl::StatusOr<v1::SubmitResponse> Submit(const ServiceContext& context, ServerCall& call) {
  const Caller& caller = call.caller();
  call.SendHeader(kAdmittedKey);
  v1::SubmitRequest request;
  if (!call.Read(request) || !request.has_spec())
    return Invalid("the first message must be the run's specification");
  TABIYA_RETURN_IF_ERROR(CheckPriority(caller, request.priority()));
  Submission::Terms terms = TermsFor(context, caller);
  terms.gone = [&] { return call.IsCancelled(); };
  if (request.has_priority()) terms.priority = request.priority();
  TABIYA_ASSIGN_OR_RETURN(
      Submission submission,
      Submission::Begin(context.database, context.extensions, request.spec(), terms));
  while (true) {
    if (!call.Read(request)) {
      return Invalid("the submission stopped before its end, or had a message of over ",
                     kMaxMessageBytes, " bytes");
    }
    if (request.end()) break;
    if (!request.has_batch()) return Invalid("only positions may follow the specification");
    TABIYA_RETURN_IF_ERROR(submission.Add(request.batch()));
  }
  TABIYA_RETURN_IF_ERROR(context.gate.Recheck(caller));
  TABIYA_ASSIGN_OR_RETURN(const Submission::Receipt receipt, submission.Finish());
  v1::SubmitResponse response;
  TABIYA_ASSIGN_OR_RETURN(*response.mutable_run(), Started(context, caller, receipt.run));
  response.set_resumed(receipt.resumed);
  return response;
}

// The new run has the old one's owner.
absl::StatusOr<v1::Run> Upgrade(const ServiceContext& context, ServerCall& call,
                                const v1::UpgradeRequest& request) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, context.database.Read([&](db::Connection& c) {
    return ReadOwnRun(c, call.caller(), request.run());
  }));
  Submission::Terms terms = TermsFor(context, call.caller());
  terms.owner = run.owner;
  TABIYA_ASSIGN_OR_RETURN(
      const Submission::Receipt receipt,
      UpgradeRun(context.database, context.extensions, run, request.engine(), terms));
  return Started(context, call.caller(), receipt.run);
}

absl::StatusOr<v1::Deletion> Delete(const ServiceContext& context, ServerCall& call,
                                    const v1::DeleteRequest& request) {
  TABIYA_ASSIGN_OR_RETURN(v1::Deletion deletion,
                          RpcTable::TransactSlowly(context.database, [&](db::Connection& c) {
                            return DeleteRun(context.extensions, c, call.caller(), request);
                          }));
  // Autovacuum gets there too, on a server that lives long enough.
  const auto vacuum = [&](db::Connection& c) {
    return db::VacuumResults(c, context.extensions.Tables());
  };
  if (deletion.deleted()) context.database.With(vacuum).IgnoreError();
  return deletion;
}

absl::Status Watch(const ServiceContext& context, ServerCall& call, const v1::RunId& id) {
  while (!context.changes.closed()) {
    const uint64_t seen = context.changes.count();
    TABIYA_RETURN_IF_ERROR(context.gate.Recheck(call.caller()));
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, RowOfRun(context, call.caller(), id.run()));
    // Before the last word, since a command's own server stops soon after it.
    if (context.options.listen.empty() && run.state == "done" && run.total >= kWorthVacuuming)
      TABIYA_RETURN_IF_ERROR(context.scheduler.Vacuum());
    TABIYA_ASSIGN_OR_RETURN(const v1::Run message, MessageOfRun(context, run));
    if (!call.Write(message) || run.state != "running") return absl::OkStatus();
    TABIYA_RETURN_IF_ERROR(context.database.CheckRoom());
    TABIYA_ASSIGN_OR_RETURN(const bool advanced, context.scheduler.Advance(run));
    if (!advanced) context.changes.Await(seen, kWatchInterval);
  }
  return absl::UnavailableError("the coordinator is stopping");
}

absl::Status Export(const ServiceContext& context, ServerCall& call, const v1::RunId& id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, RowOfRun(context, call.caller(), id.run()));
  TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, context.extensions.KindOf(run));
  for (int64_t first = 0; first < run.planned; first += kExportPage) {
    TABIYA_ASSIGN_OR_RETURN(const auto records,
                            context.database.Transact([&](db::Connection& connection) {
                              return kind->Export(connection, run, first, first + kExportPage);
                            }));
    v1::ExportResponse message;
    size_t bytes = 0;
    for (const v1::ExportResponse& record : records) {
      message.MergeFrom(record);
      bytes += record.ByteSizeLong();
      if (bytes < kMaxMessageBytes / 4 && &record != &records.back()) continue;
      if (!call.Write(message)) return absl::CancelledError("the client has gone");
      message.Clear();
      bytes = 0;
    }
  }
  return absl::OkStatus();
}

absl::Status Dump(const ServiceContext& context, ServerCall& call, const v1::RunId& id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, RowOfRun(context, call.caller(), id.run()));
  return DumpRun(context.database, context.extensions, run,
                 [&](const v1::RunPart& part) { return call.Write(part); });
}

absl::StatusOr<v1::Run> Load(const ServiceContext& context, bool reuse, ServerCall& call) {
  call.SendHeader(kAdmittedKey);
  // A connection of its own, since the stream may be slow and cannot be read twice.
  TABIYA_ASSIGN_OR_RETURN(const auto connection, context.database.Connect());
  int64_t id = 0;
  TABIYA_RETURN_IF_ERROR(connection->Transact([&]() -> absl::Status {
    TABIYA_ASSIGN_OR_RETURN(id, LoadRun(*connection, context.extensions, call.caller().owner, reuse,
                                        [&](v1::RunPart& part) { return call.Read(part); }));
    return absl::OkStatus();
  }));
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, RowOfRun(context, call.caller(), id));
  return MessageOfRun(context, run);
}

}  // namespace

void AddRunsRpcs(RpcTable& rpcs, const ServiceContext& context) {
  const auto in_context = [&](auto function) {
    return std::bind_front(function, std::cref(context));
  };
  const auto with_kinds = [&](auto function) {
    return std::bind_front(function, std::cref(context.extensions));
  };
  rpcs.AddStream(rpc::kSubmit, kUserStoresMuch,
                 [&](ServerCall& call) { return RpcTable::Answer(call, Submit(context, call)); });
  rpcs.Add(rpc::kUpgrade, kUserStoresMuch, in_context(Upgrade));
  rpcs.Add(rpc::kDeleteRun, kUserActsMuch, in_context(Delete));
  rpcs.AddWriter(rpc::kWatch, kUserActs, in_context(Watch));
  rpcs.AddWriter(rpc::kExport, kUserReads, in_context(Export));
  rpcs.AddWriter(rpc::kDump, kUserReadsMuch, in_context(Dump));
  for (const bool reuse : {false, true}) {
    rpcs.AddStream(reuse ? rpc::kLoadForReuse : rpc::kLoad,
                   {.role = v1::ROLE_ADMIN, .weight = Gate::kHeavy},
                   [&context, reuse](ServerCall& call) {
                     return RpcTable::Answer(call, Load(context, reuse, call));
                   });
  }
  rpcs.AddTransaction(rpc::kGetRun, kUserReads, GetRun);
  rpcs.AddTransaction(rpc::kListRuns, kUserReads, ListRuns);
  rpcs.AddTransaction(rpc::kListGames, kUserReads, ListGames);
  rpcs.AddTransaction(rpc::kSummarize, kUserReads, with_kinds(SummarizeRun));
  rpcs.AddTransaction(rpc::kPause, kUserActs, PauseRun);
  rpcs.AddTransaction(rpc::kResume, kUserStores, ResumeRun);
  rpcs.AddTransaction(rpc::kCancel, kUserActs, CancelRun);
  rpcs.AddTransaction(rpc::kRetry, kUserStores, with_kinds(RetryRun));
  rpcs.AddTransaction(rpc::kChangeRun, kUserActs, with_kinds(ChangeRun));
}

}  // namespace tabiya
