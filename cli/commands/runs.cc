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
  std::string format = "table";

  absl::StatusOr<Exit> List(const Client& client) const {
    TABIYA_ASSIGN_OR_RETURN(const std::vector<v1::Run> runs, client.List(limit.value_or(0)));
    if (runs.empty()) std::cerr << "There are no runs yet; tabiya evaluate FILE starts one.\n";
    PrintRuns(runs, format);
    return Exit::kDone;
  }

  absl::StatusOr<v1::Run> Act(const Service& service, int64_t run) const {
    const Client client(service.channel());
    if (action == "pause") return client.Pause(run);
    if (action == "resume") return client.Resume(run);
    if (action == "cancel") return client.Cancel(run);
    TABIYA_ASSIGN_OR_RETURN(v1::Run current, client.Get(run));
    if (action != "wait") return current;
    TABIYA_ASSIGN_OR_RETURN(WorkerOptions options, OwnWorker(service, work));
    return Follow(service, std::move(current), std::move(options));
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (action != "list" && !id) return Invalid("name the run, as in: tabiya runs ", action, " 1");
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Service> service, Service::Open(where));
    if (!id) return List(Client(service->channel()));
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, Act(*service, static_cast<int64_t>(*id)));
    PrintRuns({run}, format);
    if (action == "wait") return ExitOf(run);
    return Exit::kDone;
  }
};

}  // namespace

Command RunsCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand(
      "runs", "List runs, or show, wait for, pause, resume or cancel one", "tabiya runs wait 3");
  const auto self = std::make_shared<Runs>();
  flags.Choice("ACTION", self->action, {"list", "show", "wait", "pause", "resume", "cancel"},
               "With no --coordinator, wait also does the run's work");
  flags.Count("RUN", self->id, 1, INT64_MAX, "The run's id");
  flags.Count("--limit", self->limit, 1, 1'000'000, "List this many of the newest runs");
  flags.Choice("--format", self->format, {"table", "json", "csv"}, "How to write them");
  self->work.Declare(flags);
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
