#include <spdlog/spdlog.h>

#include "cli/interrupt.h"
#include "cli/service.h"
#include "engine/input/lines.h"
#include "engine/status.h"

namespace tabiya {
namespace {

constexpr size_t kLongestName = 60;

struct Work {
  WorkFlags work;
  std::string name;

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (name.size() > kLongestName) return Invalid("--name has at most ", kLongestName, " bytes");
    spdlog::set_level(spdlog::level::info);
    TABIYA_ASSIGN_OR_RETURN(WorkerOptions options, work.Options());
    if (!name.empty()) options.name = ValidUtf8(name);
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Service> service, Service::Open(where));
    CatchInterrupts();
    const Worker worker(service->channel(), std::move(options));
    AwaitInterrupt();
    return Exit::kDone;
  }
};

}  // namespace

Command WorkerCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand("worker", "Do the jobs of every run, until stopped",
                                   "tabiya worker --coordinator 127.0.0.1:7465 --threads 8");
  const auto self = std::make_shared<Work>();
  self->work.Declare(flags);
  flags.Text("--name", self->name, "NAME",
             "Stored with its results; host and process id unless given");
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
