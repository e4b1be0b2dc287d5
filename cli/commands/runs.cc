#include "cli/output/runs.h"

#include <iostream>

#include "cli/follow.h"
#include "engine/status.h"

namespace tabiya {
namespace {

struct Runs {
  std::string action = "list";
  std::optional<uint64_t> id;
  std::optional<uint64_t> limit = 100;
  WorkFlags work;
  std::string engine;
  std::string format = "table";
  bool dry_run = false;
  bool force = false;

  absl::StatusOr<Exit> List(const Client& client) const {
    TABIYA_ASSIGN_OR_RETURN(const std::vector<v1::Run> runs, client.List(limit.value_or(0)));
    if (runs.empty()) std::cerr << "There are no runs yet; tabiya evaluate FILE starts one.\n";
    PrintRuns(runs, format);
    return Exit::kDone;
  }

  absl::StatusOr<Exit> Delete(const Client& client, int64_t run) const {
    v1::DeleteRequest request;
    request.set_run(run);
    request.set_dry_run(dry_run);
    request.set_force(force);
    TABIYA_ASSIGN_OR_RETURN(const v1::Deletion deletion, client.Delete(request));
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
    return client.Change(change);
  }

  absl::StatusOr<v1::Run> Act(const Service& service, int64_t run) const {
    const Client client(service.link());
    if (action == "show" || action == "list") return client.Get(run);
    if (action == "pause") return client.Pause(run);
    if (action == "resume") return client.Resume(run);
    if (action == "cancel") return client.Cancel(run);
    if (action == "retry") return client.Retry(run);
    if (action != "wait" && action != "upgrade") return Change(client, run);
    TABIYA_ASSIGN_OR_RETURN(WorkerOptions options, OwnWorker(service, work));
    if (action == "upgrade") {
      v1::UpgradeRequest request;
      request.set_run(run);
      request.set_engine(engine);
      return client.Upgrade(request);
    }
    TABIYA_ASSIGN_OR_RETURN(v1::Run current, client.Get(run));
    return Follow(service, std::move(current), std::move(options));
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (action != "list" && !id) return Invalid("name the run, as in: tabiya runs ", action, " 1");
    if (dry_run && action != "delete") return Invalid("--dry-run goes with delete");
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Service> service, Service::Open(where));
    if (!id) return List(Client(service->link()));
    if (action == "delete") return Delete(Client(service->link()), static_cast<int64_t>(*id));
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, Act(*service, static_cast<int64_t>(*id)));
    PrintRuns({run}, format);
    if (action == "wait") return ExitOf(run);
    if ((action == "retry" || action == "upgrade") && service->is_own() &&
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
                "unpublish", "upgrade", "delete"},
               "With no --coordinator, wait also does the run's work; change takes --priority");
  flags.Count("RUN", self->id, 1, INT64_MAX, "The run's id");
  flags.Count("--limit", self->limit, 1, 1'000'000, "List this many of the newest runs");
  flags.Choice("--format", self->format, {"table", "json", "csv"}, "How to write them");
  flags.Text("--engine", self->engine, "NAME",
             "With upgrade: the engine to do the run again with; today's unless given");
  flags.Switch("--dry-run", self->dry_run,
               "With delete: only say what would go, and what depends on it");
  flags.Switch("--force", self->force, "With delete: even if nets came from the run");
  self->work.Declare(flags);
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
