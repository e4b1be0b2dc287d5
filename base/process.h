// Starting and ending child processes. Any thread may do it.
#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/file_lock.h"

namespace tabiya {

struct Account {
  uid_t user;
  gid_t group;
};

struct ProcessSpec {
  static constexpr int kDevNull = -1;

  std::vector<std::string> arguments;  // The first is the program's path.
  bool search_path = false;            // Look for the program in PATH, as a shell does.
  // NAME=VALUE. These replace inherited variables of the same names.
  std::vector<std::string> environment;
  bool inherit_environment = true;
  // These become the child's 0, 1, 2 and so on, and it has no others. With none, it inherits
  // whatever is not close-on-exec, such as what the user's shell opened.
  std::vector<int> descriptors;
  std::string directory;           // Its working directory, if not ours.
  std::optional<Account> account;  // Only root may choose one.
  // In a process group of its own, Ctrl-C does not reach it, and Signal reaches its children too.
  bool own_group = false;
  int parent_death_signal = 0;  // It gets this when the thread that started it ends.
};

struct ExitStatus {
  int code = 0;    // As a shell gives it: 128 and the signal's number, if one ended the process.
  int signal = 0;  // That signal.
};

// Destroying it kills the process, if that still runs, and leaves no zombie.
class ChildProcess {
 public:
  // Returns once the program runs. An error's message is the system's reason alone.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(const ProcessSpec& spec);
  ChildProcess(const ChildProcess&) = delete;
  ~ChildProcess();

  pid_t id() const { return id_; }
  // Does nothing once its end has been seen, since the id may then be another's.
  void Signal(int number) const;
  bool HasEnded();
  // The code is 255 if the system kept no status, as when SIGCHLD is ignored.
  ExitStatus Wait();

 private:
  ChildProcess(pid_t id, bool own_group) : id_(id), own_group_(own_group) {}

  const pid_t id_;
  const bool own_group_;
  std::optional<ExitStatus> status_;
};

// Runs the program to its end. Fails unless it exits with 0.
absl::Status RunProcess(const ProcessSpec& spec);

// Starts the program under a keeper, a daemon that outlives this process. Once the keeper gets
// `lock` exclusively, it sends the program its parent-death signal, and holds the lock until the
// program is gone. If either of the two is killed, the other ends. The spec must name that signal
// and its descriptors. Success means only that the keeper runs.
absl::Status StartUnderKeeper(const ProcessSpec& spec, FileLock lock);

}  // namespace tabiya
