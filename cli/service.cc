#include "cli/service.h"

#include <grpcpp/create_channel.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "engine/input/lines.h"
#include "engine/status.h"
#include "proto/jobs.h"
#include "worker/job_pool.h"

namespace tabiya {
namespace {

// Short, because after a kill -9 the next command waits this long for the dead one's jobs.
constexpr auto kOwnLeaseTerm = std::chrono::seconds(4);
constexpr int kLongestReconnectMilliseconds = 2000;

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

absl::StatusOr<Where> WithEnvironment(const Where& where) {
  const std::array empty = {where.data.empty(), where.database.empty(), where.coordinator.empty()};
  const auto given = std::ranges::count(empty, false);
  if (given > 1) return Invalid("give only one of --data, --database and --coordinator");
  if (given == 1) return where;
  return Where{Environment("TABIYA_DATA"), Environment("TABIYA_DATABASE"),
               Environment("TABIYA_COORDINATOR")};
}

}  // namespace

absl::StatusOr<std::filesystem::path> XdgDirectory(const char* variable, const char* under_home,
                                                   const char* flag) {
  if (const std::filesystem::path home = Environment(variable); home.is_absolute())
    return home / "tabiya";
  if (const std::filesystem::path home = Environment("HOME"); !home.empty())
    return home / under_home / "tabiya";
  return Invalid("there is no home directory; say where to keep the files with ", flag);
}

void Where::Declare(Flags& flags) {
  flags.Text("--data", data, "DIR",
             "Directory of the embedded database (TABIYA_DATA; ~/.local/share/tabiya)");
  flags.Text("--database", database, "URL", "A PostgreSQL server to use instead (TABIYA_DATABASE)");
  flags.Text("--coordinator", coordinator, "HOST:PORT",
             "A coordinator to use instead (TABIYA_COORDINATOR)");
}

void WorkFlags::Declare(Flags& flags) {
  flags.Count("--threads", threads, 1, kMaxThreads,
              "Threads to work with here; all the cores unless given");
  flags.Repeated("--uci", uci, "NAME=PATH", "Offer an outside UCI engine under this name");
  flags.Duration("--uci-patience", patience,
                 "An outside engine that is silent or overdue for this long has hung");
}

int WorkFlags::Threads() const {
  return static_cast<int>(threads.value_or(std::min<uint64_t>(AvailableThreads(), kMaxThreads)));
}

absl::StatusOr<WorkerOptions> WorkFlags::Options() const {
  std::array<char, 128> host{};
  gethostname(host.data(), host.size() - 1);
  WorkerOptions options{ValidUtf8(absl::StrCat(host.data(), ":", getpid())), Threads()};
  for (const std::string& setting : uci) {
    TABIYA_ASSIGN_OR_RETURN(auto program, uci::Program::Find(setting, absl::FromChrono(*patience)));
    if (std::ranges::count(options.outside, program->name(), &uci::Program::name) > 0)
      return Invalid("--uci names ", program->name(), " twice");
    options.outside.push_back(std::move(program));
  }
  return options;
}

absl::StatusOr<std::unique_ptr<db::Database>> OpenDatabase(const Where& where) {
  if (!where.coordinator.empty())
    return Invalid("this command needs --data or --database, not --coordinator");
  TABIYA_ASSIGN_OR_RETURN(const Where place, WithEnvironment(where));
  if (!place.database.empty()) return db::Database::OpenUrl(place.database);
  unsetenv("PGSERVICE");  // The one libpq setting that the embedded server's URL cannot turn off.
  if (!place.data.empty()) return db::Database::OpenEmbedded(place.data);
  TABIYA_ASSIGN_OR_RETURN(const std::filesystem::path directory,
                          XdgDirectory("XDG_DATA_HOME", ".local/share", "--data"));
  return db::Database::OpenEmbedded(directory);
}

absl::StatusOr<std::unique_ptr<Service>> Service::Open(const Where& where) {
  TABIYA_ASSIGN_OR_RETURN(const Where place, WithEnvironment(where));
  auto service = std::make_unique<Service>();
  if (!place.coordinator.empty()) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, kLongestReconnectMilliseconds);
    service->channel_ =
        grpc::CreateCustomChannel(place.coordinator, grpc::InsecureChannelCredentials(), arguments);
    return service;
  }
  TABIYA_ASSIGN_OR_RETURN(service->database_, OpenDatabase(where));
  TABIYA_ASSIGN_OR_RETURN(service->coordinator_,
                          Coordinator::Start(*service->database_, {.lease_term = kOwnLeaseTerm}));
  TABIYA_ASSIGN_OR_RETURN(service->channel_, service->coordinator_->Connect());
  return service;
}

}  // namespace tabiya
