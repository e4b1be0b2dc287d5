// The coordinator that a command talks to: someone else's, or its own over a private socket.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "cli/command.h"
#include "coordinator/coordinator.h"
#include "worker/worker.h"

namespace tabiya {

// Tabiya's folder in an XDG base directory. `flag` is the way out if there is none.
absl::StatusOr<std::filesystem::path> XdgDirectory(const char* variable, const char* under_home,
                                                   const char* flag);

// Flags come before the environment. Among variables, a coordinator comes before a database.
absl::StatusOr<std::unique_ptr<db::Database>> OpenDatabase(const Where& where);

class Service {
 public:
  static absl::StatusOr<std::unique_ptr<Service>> Open(const Where& where);

  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }
  bool is_own() const { return coordinator_ != nullptr; }

 private:
  std::unique_ptr<db::Database> database_;
  std::unique_ptr<Coordinator> coordinator_;
  std::shared_ptr<grpc::Channel> channel_;
};

// The flags of a command that may do work itself.
struct WorkFlags {
  std::optional<uint64_t> threads;
  std::vector<std::string> uci;
  std::optional<std::chrono::milliseconds> patience = std::chrono::seconds(60);

  void Declare(Flags& flags);
  int Threads() const;
  // Starts each outside engine once, to learn what it is. The name is the host and process id.
  absl::StatusOr<WorkerOptions> Options() const;
};

}  // namespace tabiya
