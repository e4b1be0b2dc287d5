// The parent has threads, whose locks stay held in a child, so between fork and exec nothing here
// allocates or locks. Boost.Process does not keep to that when it closes descriptors, and
// posix_spawn can set neither an account nor a parent-death signal.
#include "base/process.h"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "base/descriptor.h"

namespace tabiya {
namespace {

constexpr int kNotStarted = 127;

absl::Status SystemError(int number) {
  return absl::UnavailableError(std::generic_category().message(number));
}

// Nothing if the child still runs.
std::optional<ExitStatus> Reap(pid_t child, int options) {
  int status = 0;
  const auto reaped = TEMP_FAILURE_RETRY(waitpid(child, &status, options));
  if (reaped == 0) return std::nullopt;
  if (reaped < 0) return ExitStatus{.code = 255};
  if (WIFEXITED(status)) return ExitStatus{.code = WEXITSTATUS(status)};
  return ExitStatus{.code = 128 + WTERMSIG(status), .signal = WTERMSIG(status)};
}

std::vector<char*> Pointers(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size());
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

// A child's way from fork to exec. The constructor, which runs in the parent, does all the
// allocating. The child keeps one descriptor for itself, `own`, which the program does not get.
class Launcher {
 public:
  Launcher(const ProcessSpec& spec, int own)
      : spec_(spec),
        arguments_(Pointers(spec.arguments)),
        environment_(Pointers(spec.environment)),
        descriptors_(spec.descriptors) {
    for (char** entry = environ; spec.inherit_environment && *entry != nullptr; ++entry) {
      const std::string_view name(*entry, std::string_view(*entry).find('=') + 1);
      const auto replaces = [&](const std::string& given) { return given.starts_with(name); };
      if (std::ranges::none_of(spec.environment, replaces)) environment_.push_back(*entry);
    }
    arguments_.push_back(nullptr);
    environment_.push_back(nullptr);
    descriptors_.push_back(own);
  }

  int own() const { return descriptors_.back(); }

  // Sets the descriptors, the signal mask and the working directory. A failure is in errno.
  bool Isolate() {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (!spec_.directory.empty() && chdir(spec_.directory.c_str()) != 0) return false;
    if (spec_.descriptors.empty()) return true;
    // All move out of the way first, since one may stand where another is to go.
    const int count = static_cast<int>(descriptors_.size());
    for (int& descriptor : descriptors_) {
      if (descriptor == ProcessSpec::kDevNull) descriptor = open("/dev/null", O_RDWR);
      if ((descriptor = fcntl(descriptor, F_DUPFD, count)) < 0) return false;
    }
    for (int number = 0; number < count; ++number)
      descriptors_[number] = dup2(descriptors_[number], number);
    closefrom(count);
    return fcntl(own(), F_SETFD, FD_CLOEXEC) == 0;
  }

  // Returns only on a failure, which is in errno.
  void Exec(pid_t parent) const {
    if (spec_.own_group && setpgid(0, 0) != 0) return;
    // glibc's own functions would wait for each of the parent's threads, which a child lacks.
    if (spec_.account && (syscall(SYS_setgroups, 0, nullptr) != 0 ||
                          syscall(SYS_setgid, spec_.account->group) != 0 ||
                          syscall(SYS_setuid, spec_.account->user) != 0))
      return;
    if (spec_.parent_death_signal != 0) {  // Changing the user clears it, so it comes after.
      signal(spec_.parent_death_signal, SIG_DFL);
      prctl(PR_SET_PDEATHSIG, spec_.parent_death_signal);
      if (getppid() != parent) _exit(kNotStarted);
    }
    (spec_.search_path ? execvpe : execve)(arguments_[0], arguments_.data(), environment_.data());
  }

  // Becomes the keeper. Its own descriptor is the file of the lock.
  [[noreturn]] void Keep(int lock_byte) const {
    prctl(PR_SET_NAME, "tabiya-keeper");
    for (int number : {SIGINT, SIGTERM}) signal(number, SIG_DFL);
    struct sigaction on_program_exit{};
    on_program_exit.sa_handler = [](int) {
      wait(nullptr);
      _exit(0);
    };
    on_program_exit.sa_flags = SA_NOCLDSTOP;
    sigaction(SIGCHLD, &on_program_exit, nullptr);
    const pid_t keeper = getpid();
    const pid_t program = _Fork();
    if (program == 0) Exec(keeper);
    if (program <= 0) _exit(kNotStarted);
    FileLock{own(), lock_byte}.Await(LockMode::kExclusive);
    kill(program, spec_.parent_death_signal);
    while (true) pause();
  }

 private:
  const ProcessSpec& spec_;
  std::vector<char*> arguments_;
  std::vector<char*> environment_;
  std::vector<int> descriptors_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(const ProcessSpec& spec) {
  // The child writes its errno to this pipe, or closes it by a successful exec.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError(errno);
  const Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  Launcher launcher(spec, writer.number());
  const pid_t parent = getpid();
  const pid_t id = _Fork();
  if (id < 0) return SystemError(errno);
  if (id == 0) {
    if (launcher.Isolate()) launcher.Exec(parent);
    std::ignore = write(launcher.own(), &errno, sizeof(errno));
    _exit(kNotStarted);
  }
  writer = {};
  std::unique_ptr<ChildProcess> child(new ChildProcess(id, spec.own_group));
  if (int error = 0; TEMP_FAILURE_RETRY(read(reader.number(), &error, sizeof(error))) > 0) {
    child->Wait();
    return SystemError(error);
  }
  return child;
}

ChildProcess::~ChildProcess() {
  Signal(SIGKILL);
  Wait();
}

void ChildProcess::Signal(int number) const {
  if (!status_) kill(own_group_ ? -id_ : id_, number);
}

bool ChildProcess::HasEnded() {
  if (!status_) status_ = Reap(id_, WNOHANG);
  return status_.has_value();
}

ExitStatus ChildProcess::Wait() {
  if (!status_) status_ = Reap(id_, 0);
  return *status_;
}

absl::Status RunProcess(const ProcessSpec& spec) {
  const absl::StatusOr<std::unique_ptr<ChildProcess>> child = ChildProcess::Start(spec);
  if (child.ok() && (*child)->Wait().code == 0) return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat(std::filesystem::path(spec.arguments[0]).filename().string(), " failed",
                   child.ok() ? "" : ": ", child.status().message()));
}

absl::Status StartUnderKeeper(const ProcessSpec& spec, FileLock lock) {
  Launcher launcher(spec, lock.descriptor);
  const pid_t child = _Fork();
  if (child == 0) {
    // In a session of its own, Ctrl-C does not reach it; as a grandchild, it leaves no zombie here.
    setsid();
    const pid_t keeper = launcher.Isolate() ? _Fork() : -1;
    if (keeper == 0) launcher.Keep(lock.byte);
    _exit(keeper < 0 ? kNotStarted : 0);
  }
  if (child > 0 && Reap(child, 0)->code == 0) return absl::OkStatus();
  return absl::UnavailableError(spec.arguments[0] + " could not be started");
}

}  // namespace tabiya
