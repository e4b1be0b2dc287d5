#include "client/session.h"

#include <unistd.h>

#include <array>
#include <cstdlib>

#include "base/lines.h"
#include "base/status.h"
#include "client/recompute.h"
#include "proto/jobs.h"
#include "worker/cores.h"

namespace tabiya {
namespace {

// Short, because after a kill -9 the next command waits this long for the dead one's jobs.
constexpr auto kOwnLeaseTerm = std::chrono::seconds(4);

}  // namespace

void WorkFlags::Declare(Flags& flags) {
  DeclareWorker(flags);
  flags.Integer("--priority", priority, -kMaxPriority, kMaxPriority,
                "Runs of a higher one go first; 0 unless given");
}

void WorkFlags::DeclareWorker(Flags& flags) {
  flags.Count("--threads", threads, 1, kMaxThreads,
              "Threads to work with here; all the cores unless given");
  flags.Repeated("--uci", uci, "NAME=PATH", "Offer an outside UCI engine under this name");
  flags.Repeated("--uci-option", uci_options, "NAME:OPTION=VALUE",
                 "Set an option of that engine here, such as the path of its net");
  flags.Duration("--uci-patience", patience,
                 "An outside engine that is silent or overdue for this long has hung");
}

void WorkFlags::DeclareSyzygy(Flags& flags) {
  flags.Text("--syzygy", syzygy, "DIR",
             "Use these Syzygy tablebases; the word workers means those that workers were given");
}

int WorkFlags::Threads() const {
  return static_cast<int>(threads.value_or(std::min<uint64_t>(AvailableThreads(), kMaxThreads)));
}

absl::StatusOr<WorkerOptions> WorkFlags::Options() const {
  std::array<char, 128> host{};
  gethostname(host.data(), host.size() - 1);
  WorkerOptions options{ValidUtf8(absl::StrCat(host.data(), ":", getpid())), Threads()};
  for (const std::string& setting : uci) {
    TABIYA_ASSIGN_OR_RETURN(auto program,
                            uci::Program::Find(setting, uci_options, absl::FromChrono(*patience)));
    if (std::ranges::count(options.outside, program->name(), &uci::Program::name) > 0)
      return Invalid("--uci names ", program->name(), " twice");
    options.outside.push_back(std::move(program));
  }
  for (const std::string& option : uci_options) {
    const std::string name = option.substr(0, option.find(':'));
    if (name == option || std::ranges::count(options.outside, name, &uci::Program::name) == 0)
      return Invalid("--uci-option takes NAME:OPTION=VALUE, for a NAME of --uci, not ",
                     Quoted(option));
  }
  if (!syzygy.empty() && syzygy != kWorkersTables) {
    TABIYA_ASSIGN_OR_RETURN(options.syzygy, Syzygy::Open(syzygy));
  }
  return options;
}

absl::StatusOr<std::unique_ptr<db::Database>> OpenDatabase(const Where& where, IfAbsent if_absent) {
  if (!where.coordinator.empty())
    return Invalid("this command needs --data or --database, not --coordinator");
  TABIYA_ASSIGN_OR_RETURN(const Where place, where.WithEnvironment());
  if (!place.database.empty()) return db::Database::OpenUrl(place.database, if_absent);
  unsetenv("PGSERVICE");  // The one libpq setting that the embedded server's URL cannot turn off.
  if (!place.data.empty()) return db::Database::OpenEmbedded(place.data, if_absent);
  TABIYA_ASSIGN_OR_RETURN(const std::filesystem::path directory,
                          XdgDirectory("XDG_DATA_HOME", ".local/share", "--data"));
  return db::Database::OpenEmbedded(directory, if_absent);
}

absl::StatusOr<std::unique_ptr<Session>> Session::Open(const Where& where, IfAbsent if_absent) {
  TABIYA_ASSIGN_OR_RETURN(const Where place, where.WithEnvironment());
  if (!place.coordinator.empty()) {
    TABIYA_ASSIGN_OR_RETURN(const Link link, place.Dial());
    return std::make_unique<Session>(where.features, nullptr, nullptr, link);
  }
  return OpenOwn(where, {.lease_term = kOwnLeaseTerm}, if_absent);
}

absl::StatusOr<std::unique_ptr<Session>> Session::OpenOwn(const Where& where,
                                                          CoordinatorOptions options,
                                                          IfAbsent if_absent) {
  TABIYA_ASSIGN_OR_RETURN(std::unique_ptr<db::Database> database, OpenDatabase(where, if_absent));
  options.recompute = std::bind_front(Recompute, std::ref(*database));
  TABIYA_ASSIGN_OR_RETURN(std::unique_ptr<Coordinator> coordinator,
                          Coordinator::Start(*database, ExtensionsOf(where.features), options));
  TABIYA_ASSIGN_OR_RETURN(const auto channel, coordinator->Connect());
  return std::make_unique<Session>(where.features, std::move(database), std::move(coordinator),
                                   Link(channel));
}

}  // namespace tabiya
