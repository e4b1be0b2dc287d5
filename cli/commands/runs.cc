#include "client/runs.h"

#include <iostream>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/run_transfer.h"
#include "client/confirm.h"
#include "client/follow.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

void PrintDeletion(int64_t run, const v1::Deletion& deletion, const std::string& format) {
  if (format != "table") {
    PrintObject(format, {{"run", run},
                         {"deleted", deletion.deleted()},
                         {"results", deletion.results()},
                         {"bytes", deletion.bytes()},
                         {"proposals", deletion.proposals()},
                         {"sharing_runs", ArrayOf(deletion.sharing_runs())},
                         {"nets", ArrayOf(deletion.nets())},
                         {"book", deletion.book()},
                         {"obstacle", deletion.obstacle()}});
    return;
  }
  std::cout << "Run " << run << (deletion.deleted() ? " is deleted, with " : " would go with ")
            << Grouped(deletion.results()) << " results (" << Grouped(deletion.bytes())
            << " bytes) and " << Grouped(deletion.proposals()) << " proposals.\n";
  PrintFact("Runs whose share of its results stays", absl::StrJoin(deletion.sharing_runs(), ", "));
  PrintFact("Nets that came from it", absl::StrJoin(deletion.nets(), ", "));
  PrintFact("The book that it grew", deletion.book());
  PrintFact("It cannot be deleted", deletion.obstacle());
}

struct Runs {
  std::string action = "list";
  std::string subject;
  std::optional<uint64_t> limit = 100;
  RunTransfer transfer;
  WorkFlags work;
  std::string engine;
  std::string format = "table";
  bool dry_run = false;
  bool force = false;

  absl::StatusOr<Exit> List(const Session& session) const {
    TABIYA_ASSIGN_OR_RETURN(const std::vector<v1::Run> runs,
                            session.client().List(limit.value_or(0)));
    if (runs.empty()) std::cerr << "There are no runs yet; tabiya evaluate FILE starts one.\n";
    PrintRuns(session.features(), runs, format);
    return Exit::kDone;
  }

  absl::StatusOr<Exit> Delete(const Client& client, int64_t run) const {
    v1::DeleteRequest request;
    request.set_run(run);
    request.set_force(force);
    if (!dry_run && !force && CanAsk()) {
      request.set_dry_run(true);
      TABIYA_ASSIGN_OR_RETURN(const v1::Deletion plan, client.Call(rpc::kDeleteRun, request));
      if (plan.obstacle().empty())
        TABIYA_RETURN_IF_ERROR(Confirm(
            absl::StrCat("delete run ", run, " with ", Grouped(plan.results()), " results")));
    }
    request.set_dry_run(dry_run);
    TABIYA_ASSIGN_OR_RETURN(const v1::Deletion deletion, client.Call(rpc::kDeleteRun, request));
    PrintDeletion(run, deletion, format);
    if (dry_run || deletion.deleted()) return Exit::kDone;
    return absl::FailedPreconditionError(deletion.obstacle());
  }

  absl::StatusOr<v1::Run> Change(const Client& client, int64_t run) const {
    v1::RunChange change;
    change.set_run(run);
    if (work.priority) change.set_priority(*work.priority);
    if (action != "change") change.set_published(action == "publish");
    if (action == "change" && !work.priority)
      return Invalid("say what to change, as in: tabiya runs change ", run, " --priority 5");
    return client.Call(rpc::kChangeRun, change);
  }

  absl::StatusOr<v1::Run> Act(const Session& session, int64_t run) const {
    const Client client = session.client();
    if (action == "show" || action == "list") return client.Get(run);
    if (action == "pause") return client.Call(rpc::kPause, IdOfRun(run));
    if (action == "resume") return client.Call(rpc::kResume, IdOfRun(run));
    if (action == "cancel") return client.Call(rpc::kCancel, IdOfRun(run));
    if (action == "retry") return client.Call(rpc::kRetry, IdOfRun(run));
    if (action != "wait" && action != "upgrade") return Change(client, run);
    TABIYA_ASSIGN_OR_RETURN(WorkerOptions options, OwnWorker(session, work));
    if (action == "upgrade") {
      v1::UpgradeRequest request;
      request.set_run(run);
      request.set_engine(engine);
      return client.Call(rpc::kUpgrade, request);
    }
    TABIYA_ASSIGN_OR_RETURN(v1::Run current, client.Get(run));
    return Follow(session, std::move(current), std::move(options));
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (action == "import" && subject.empty())
      return Invalid("name the file, as in: tabiya runs import study.run");
    if (action != "list" && subject.empty())
      return Invalid("name the run, as in: tabiya runs ", action, " 1");
    if (dry_run && action != "delete") return Invalid("--dry-run goes with delete");
    if (!transfer.out.empty() && action != "export") return Invalid("--out goes with export");
    if (transfer.reuse && action != "import") return Invalid("--reuse goes with import");
    if (action == "import") return transfer.Import(where, subject, format);
    const auto id = static_cast<int64_t>(ParseCount(subject).value_or(0));
    if (!subject.empty() && id <= 0)
      return Invalid("RUN is a run's id, such as 1, not ", Quoted(subject));
    TABIYA_ASSIGN_OR_RETURN(const auto session, Session::Open(where, IfAbsent::kFail));
    if (subject.empty()) return List(*session);
    if (action == "delete") return Delete(session->client(), id);
    if (action == "export") return transfer.Export(*session, id);
    if (action == "verify") return transfer.Verify(*session, id, work, format);
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, Act(*session, id));
    PrintRuns(where.features, {run}, format);
    if (action == "wait") return ExitOf(run);
    if ((action == "retry" || action == "upgrade") && session->is_own() &&
        run.state() == v1::Run::STATE_RUNNING)
      std::cerr << "A worker, or tabiya runs wait " << run.run() << ", does the work.\n";
    return Exit::kDone;
  }
};

}  // namespace

Command RunsCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand("runs", "List runs, or act on one", "tabiya runs wait 3");
  const auto self = std::make_shared<Runs>();
  flags.Choice("ACTION", self->action,
               {"list", "show", "wait", "pause", "resume", "cancel", "retry", "change", "publish",
                "unpublish", "upgrade", "delete", "export", "import", "verify"},
               "With no --coordinator, wait also does the run's work; change takes --priority");
  flags.Text("RUN", self->subject, "", "The run's id; with import, a file from export");
  flags.Count("--limit", self->limit, 1, 1'000'000, "List this many of the newest runs");
  flags.Choice("--format", self->format, {"table", "json", "csv"}, "How to write them");
  flags.Text("--engine", self->engine, "NAME",
             "With upgrade: the engine to do the run again with; today's unless given");
  flags.Switch("--dry-run", self->dry_run,
               "With delete: only say what would go, and what depends on it");
  flags.Switch("--force", self->force,
               "With delete: without asking, and even if nets came from the run");
  self->transfer.Declare(flags);
  self->work.Declare(flags);
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
