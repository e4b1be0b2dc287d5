// An outside engine that a worker's configuration names, and the processes that run it.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "engine/play/engine.h"
#include "worker/uci/handshake.h"
#include "worker/uci/process.h"

namespace tabiya::uci {

// What one job asks of the engine.
struct JobOptions {
  RuleSet rule_set;
  std::map<std::string, std::string> options;
  uint64_t table_kibibytes = 0;
  int threads = 1;
  int lines = 1;
  bool fresh = true;  // Whether it forgets its earlier searches first.
};

// Any thread may use it. Engines are slow to start, so a process that did its job well waits for
// the next job with the same settings.
class Program {
 public:
  // `setting` is NAME=PATH, and those of the owner's `options` that are NAME:OPTION=VALUE hold for
  // it. Starts the program once, for its handshake. An engine counts as hung once it has been
  // silent, or overdue, for `timeout`.
  static absl::StatusOr<std::shared_ptr<Program>> Find(const std::string& setting,
                                                       const std::vector<std::string>& options,
                                                       absl::Duration timeout);

  const std::string& name() const { return name_; }
  const std::string& identity() const { return identity_; }
  std::vector<std::string> Variants() const { return handshake_.Variants(); }

  // The engine must not outlive this.
  absl::StatusOr<std::unique_ptr<Engine>> Open(const JobOptions& job);

 private:
  class Session;
  struct Idle {
    Settings settings;
    std::unique_ptr<Process> process;
  };

  // What the engine makes of `go nodes`.
  enum class NodeLimit : uint8_t { kUntried, kHarmless, kMisread };

  absl::Status SetForOwner(absl::string_view setting);
  absl::StatusOr<Settings> SettingsFor(const JobOptions& job) const;
  absl::StatusOr<std::unique_ptr<Process>> Start(Handshake& handshake) const;
  absl::StatusOr<std::unique_ptr<Process>> Prepare(const Settings& settings, bool fresh);
  absl::Status Forget(Process& process) const;
  absl::Status WithEngineName(const absl::Status& status) const;

  std::string name_;
  std::string path_;
  std::string identity_;
  absl::Duration timeout_;
  Handshake handshake_;
  Settings owners_;
  std::atomic<NodeLimit> node_limit_ = NodeLimit::kUntried;
  absl::Mutex mutex_;
  std::vector<Idle> idle_ ABSL_GUARDED_BY(mutex_);  // Oldest first.
};

}  // namespace tabiya::uci
