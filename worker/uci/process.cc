#include "worker/uci/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "engine/status.h"

namespace tabiya::uci {
namespace {

constexpr size_t kLongestLine = 1 << 20;

}  // namespace

// A socket rather than pipes, so that writing to a program that has ended raises no signal.
absl::StatusOr<std::unique_ptr<Process>> Process::Start(const std::string& path) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return Invalid("could not be started: ", std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  // In a group of its own, Ctrl-C does not reach it and so fails no job.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = path;
  const std::array<char*, 2> arguments = {name.data(), nullptr};
  pid_t id = 0;
  const int error =
      posix_spawn(&id, path.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error == 0) return std::unique_ptr<Process>(new Process(id, ends[0]));
  close(ends[0]);
  return Invalid("could not be started: ", std::strerror(error));
}

Process::~Process() {
  End();
  close(socket_);
}

int Process::End() {
  int status = 0;
  if (const pid_t id = std::exchange(id_, 0); id != 0) {
    kill(-id, SIGKILL);
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
  }
  return status;
}

void Process::Write(const std::string& lines) const {
  send(socket_, lines.data(), lines.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

absl::StatusOr<std::optional<std::string>> Process::Read(absl::Duration timeout) {
  size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    if (unread_.size() > kLongestLine)
      return Invalid("wrote a line of over ", kLongestLine, " bytes");
    pollfd wanted{.fd = socket_, .events = POLLIN};
    if (poll(&wanted, 1, static_cast<int>(absl::ToInt64Milliseconds(timeout))) <= 0)
      return std::nullopt;
    std::array<char, 4096> buffer;
    const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
    if (size <= 0) {
      const int status = End();
      if (WIFSIGNALED(status)) return Invalid("crashed: ", strsignal(WTERMSIG(status)));
      return Invalid("exited with status ", WEXITSTATUS(status));
    }
    unread_.append(buffer.data(), size);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  std::ranges::replace_if(line, [](char c) { return c == '\t' || c == '\r'; }, ' ');
  return line;
}

}  // namespace tabiya::uci
