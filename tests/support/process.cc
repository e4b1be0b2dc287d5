#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/child.h"
#include "tests/support/eventually.h"
#include "tests/support/scratch.h"

namespace tabiya {
namespace {

constexpr uid_t kNobody = 65534;
constexpr int kNotStarted = 127;

int Checked(int64_t result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return static_cast<int>(result);
}

// Files in memory stand in for pipes, which would have to be drained while the process runs.
int MemoryFile(const std::string& text) {
  const int file = Checked(memfd_create("stream", MFD_CLOEXEC), "memfd_create");
  Checked(pwrite(file, text.data(), text.size(), 0), "pwrite");
  return file;
}

std::string TextOf(int file) { return ReadFile("/proc/self/fd/" + std::to_string(file)); }

}  // namespace

std::vector<nlohmann::json> Finished::Json() const {
  std::vector<nlohmann::json> objects;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) objects.push_back(nlohmann::json::parse(line));
  return objects;
}

Process::Process(Arguments arguments, const ProcessOptions& options)
    : out_(MemoryFile("")), err_(MemoryFile("")) {
  arguments.insert(arguments.begin(), options.program.empty() ? "tabiya" : options.program);
  std::vector<std::string> environment = options.environment;
  for (const std::string name : {"PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name.c_str())) environment.push_back(name + "=" + value);
  }
  const std::vector<char*> argv = Pointers(arguments);
  const std::vector<char*> envp = Pointers(environment);
  const int in = MemoryFile(options.input);
  // Opened here, since nobody may be unable to reach the build directory.
  const char* path = options.program.empty() ? TABIYA_PROGRAM : options.program.c_str();
  const int program = Checked(open(path, O_RDONLY | O_CLOEXEC), path);
  id_ = Checked(_Fork(), "fork");
  if (id_ == 0) {
    dup2(in, STDIN_FILENO);
    dup2(out_, STDOUT_FILENO);
    dup2(err_, STDERR_FILENO);
    if (options.unprivileged && geteuid() == 0 &&
        (syscall(SYS_setgroups, 0, nullptr) != 0 || syscall(SYS_setgid, kNobody) != 0 ||
         syscall(SYS_setuid, kNobody) != 0)) {
      _exit(kNotStarted);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    fexecve(program, argv.data(), envp.data());
    _exit(kNotStarted);
  }
  close(in);
  close(program);
}

Process::~Process() {
  Signal(SIGKILL);
  if (!status_) waitpid(id_, nullptr, 0);
  close(out_);
  close(err_);
}

std::string Process::out() const { return TextOf(out_); }
std::string Process::err() const { return TextOf(err_); }

std::string Process::AwaitMessage(const std::string& text) {
  std::optional<std::string> rest;
  std::ignore = Eventually([&] {
    const bool ended = HasEnded();
    const std::string messages = err();
    const size_t start = messages.find(text);
    if (const size_t end = messages.find('\n', start); end != std::string::npos) {
      rest = messages.substr(start + text.size(), end - start - text.size());
    }
    return rest || ended;
  });
  if (!rest) throw std::runtime_error("tabiya did not say '" + text + "', but: " + err());
  return *rest;
}

void Process::Signal(int number) const {
  if (!status_) kill(id_, number);
}

bool Process::HasEnded() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

Finished Process::Wait() {
  while (!Eventually([this] { return HasEnded(); })) Signal(SIGKILL);
  return {*status_, out(), err()};
}

}  // namespace tabiya
