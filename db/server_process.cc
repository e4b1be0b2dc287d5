#include "db/server_process.h"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "engine/child.h"
#include "engine/file_lock.h"

namespace tabiya::db {
namespace {

// The process may have threads, so between fork() and exec() nothing here allocates or locks.

constexpr int kUsersDescriptor = 5;
constexpr int kFailed = 127;

// Leaves the child with just the descriptors that it needs, at fixed numbers, and no signal state.
void Isolate(const ServerProcess& process, int users) {
  std::array descriptors = {open("/dev/null", O_RDONLY), process.log,  process.log,
                            process.directory,           process.lock, users};
  const int count = static_cast<int>(descriptors.size());
  for (int& descriptor : descriptors) descriptor = fcntl(descriptor, F_DUPFD, count);
  for (int number = 0; number < count; ++number) dup2(descriptors[number], number);
  closefrom(count);
  for (int number : {SIGINT, SIGTERM, SIGCHLD}) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (chdir("/") != 0) _exit(kFailed);
}

// glibc's own functions would wait for each of the parent's threads, which a child does not have.
bool Become(const Account& account) {
  return syscall(SYS_setgroups, 0, nullptr) == 0 && syscall(SYS_setgid, account.group) == 0 &&
         syscall(SYS_setuid, account.user) == 0;
}

[[noreturn]] void Execute(const ServerProcess& process, const std::vector<char*>& arguments,
                          pid_t parent) {
  close(kUsersDescriptor);
  if (process.account && !Become(*process.account)) _exit(kFailed);
  // SIGINT is PostgreSQL's fast shutdown. Changing the user clears this setting, so it comes after.
  prctl(PR_SET_PDEATHSIG, SIGINT);
  if (getppid() != parent) _exit(kFailed);
  const std::array<char*, 1> no_environment = {nullptr};
  execve(arguments[0], arguments.data(), no_environment.data());
  _exit(kFailed);
}

[[noreturn]] void Keep(const ServerProcess& process, const std::vector<char*>& arguments,
                       int users_byte) {
  prctl(PR_SET_NAME, "tabiya-keeper");
  struct sigaction on_server_exit{};
  on_server_exit.sa_handler = [](int) {
    wait(nullptr);
    _exit(0);
  };
  on_server_exit.sa_flags = SA_NOCLDSTOP;
  sigaction(SIGCHLD, &on_server_exit, nullptr);
  const pid_t keeper = getpid();
  const pid_t server = _Fork();
  if (server < 0) _exit(kFailed);
  if (server == 0) Execute(process, arguments, keeper);
  // The lock is held until the server is gone, so a new user waits instead of finding it dying.
  FileLock{kUsersDescriptor, users_byte}.Await(LockMode::kExclusive);
  kill(server, SIGINT);
  while (true) pause();
}

absl::Status Await(pid_t child, const ServerProcess& process) {
  if (Reap(child) == 0) return absl::OkStatus();
  return absl::UnavailableError(process.arguments[0] + " failed");
}

}  // namespace

absl::Status ServerProcess::RunToEnd() const {
  const std::vector<char*> pointers = Pointers(arguments);
  const pid_t parent = getpid();
  const pid_t child = _Fork();
  if (child == 0) {
    Isolate(*this, lock);
    Execute(*this, pointers, parent);
  }
  return Await(child, *this);
}

absl::Status ServerProcess::StartKept(int users, int users_byte) const {
  const std::vector<char*> pointers = Pointers(arguments);
  const pid_t child = _Fork();
  if (child == 0) {
    // In a session of its own, Ctrl-C does not reach it; as a grandchild, it leaves no zombie here.
    setsid();
    Isolate(*this, users);
    const pid_t keeper = _Fork();
    if (keeper == 0) Keep(*this, pointers, users_byte);
    _exit(keeper < 0 ? kFailed : 0);
  }
  return Await(child, *this);
}

}  // namespace tabiya::db
