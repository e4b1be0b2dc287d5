// The coordinator that a command talks to: someone else's, or its own over a private socket.
#pragma once

#include <memory>
#include <optional>

#include "cli/command.h"
#include "coordinator/coordinator.h"
#include "worker/worker.h"

namespace tabiya {

// Flags come before the environment. Among variables, a coordinator comes before a database.
absl::StatusOr<std::unique_ptr<db::Database>> OpenDatabase(const Where& where);

class Service {
 public:
  static absl::StatusOr<std::unique_ptr<Service>> Open(const Where& where);

  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }
  bool is_own() const { return coordinator_ != nullptr; }

  // `threads` is all the cores if unset; `run` is 0 for any.
  std::unique_ptr<Worker> StartWorker(std::optional<uint64_t> threads, int64_t run,
                                      std::string name = "") const;

 private:
  std::unique_ptr<db::Database> database_;
  std::unique_ptr<Coordinator> coordinator_;
  std::shared_ptr<grpc::Channel> channel_;
};

void DeclareThreads(Flags& flags, std::optional<uint64_t>& threads);

}  // namespace tabiya
