// The coordinator that a command talks to: someone else's, or its own over a private socket.
#pragma once

#include <memory>
#include <optional>

#include "client/command.h"
#include "client/feature.h"
#include "coordinator/coordinator.h"
#include "worker/worker.h"

namespace tabiya {

using db::IfAbsent;

// Only a command that stores something may create a database: the place may be mistyped.
absl::StatusOr<std::unique_ptr<db::Database>> OpenDatabase(const Where& where, IfAbsent if_absent);

class Session {
 public:
  static absl::StatusOr<std::unique_ptr<Session>> Open(const Where& where, IfAbsent if_absent);
  static absl::StatusOr<std::unique_ptr<Session>> OpenOwn(const Where& where,
                                                          CoordinatorOptions options,
                                                          IfAbsent if_absent);

  Session(const Features& features, std::unique_ptr<db::Database> database,
          std::unique_ptr<Coordinator> coordinator, Link link)
      : features_(features),
        database_(std::move(database)),
        coordinator_(std::move(coordinator)),
        link_(std::move(link)) {}

  Client client() const { return Client(link_); }
  const Features& features() const { return features_; }
  const Link& link() const { return link_; }
  bool is_own() const { return coordinator_ != nullptr; }
  // Both are null unless it is its own.
  Coordinator* coordinator() const { return coordinator_.get(); }
  db::Database* database() const { return database_.get(); }

 private:
  const Features& features_;
  std::unique_ptr<db::Database> database_;
  std::unique_ptr<Coordinator> coordinator_;
  Link link_;
};

// For --syzygy, in place of a folder.
inline constexpr const char* kWorkersTables = "workers";

// The flags of a command that may do work itself.
struct WorkFlags {
  std::optional<uint64_t> threads;
  std::vector<std::string> uci;
  std::vector<std::string> uci_options;
  std::string syzygy;
  std::optional<std::chrono::milliseconds> patience = std::chrono::seconds(60);
  std::optional<int> priority;

  // For a command that starts runs, and for one that only works on them.
  void Declare(Flags& flags);
  void DeclareWorker(Flags& flags);
  void DeclareSyzygy(Flags& flags);
  int Threads() const;
  // Starts each outside engine once, to learn what it is. The name is the host and process id.
  absl::StatusOr<WorkerOptions> Options() const;
};

}  // namespace tabiya
