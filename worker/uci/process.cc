#include "worker/uci/process.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "base/status.h"

namespace tabiya::uci {
namespace {

constexpr size_t kLongestLine = 1 << 20;

}  // namespace

// A socket rather than pipes, so that writing to a program that has ended raises no signal.
absl::StatusOr<std::unique_ptr<Process>> Process::Start(const std::string& path) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return Invalid("could not be started: ", std::strerror(errno));
  Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  absl::StatusOr<std::unique_ptr<ChildProcess>> child =
      ChildProcess::Start({.arguments = {path},
                           .descriptors = {theirs.number(), theirs.number(), ProcessSpec::kDevNull},
                           .own_group = true});  // So Ctrl-C fails no job.
  if (!child.ok()) return Invalid("could not be started: ", child.status().message());
  return std::unique_ptr<Process>(new Process(std::move(ours), *std::move(child)));
}

void Process::Write(const std::string& lines) const {
  send(socket_.number(), lines.data(), lines.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

absl::StatusOr<std::optional<std::string>> Process::Read(absl::Duration timeout) {
  size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    if (unread_.size() > kLongestLine)
      return Invalid("wrote a line of over ", kLongestLine, " bytes");
    pollfd wanted{.fd = socket_.number(), .events = POLLIN};
    if (poll(&wanted, 1, static_cast<int>(absl::ToInt64Milliseconds(timeout))) <= 0)
      return std::nullopt;
    std::array<char, 4096> buffer;
    const ssize_t size = recv(socket_.number(), buffer.data(), buffer.size(), 0);
    if (size <= 0) {
      child_->Signal(SIGKILL);
      const ExitStatus status = child_->Wait();
      if (status.signal != 0) return Invalid("crashed: ", strsignal(status.signal));
      return Invalid("exited with status ", status.code);
    }
    unread_.append(buffer.data(), size);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  std::ranges::replace_if(line, [](char c) { return c == '\t' || c == '\r'; }, ' ');
  return line;
}

}  // namespace tabiya::uci
