#include "tests/support/process.h"

#include <sys/mman.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/eventually.h"
#include "tests/support/scratch.h"
#include "tests/support/status.h"

namespace tabiya {
namespace {

constexpr uid_t kNobody = 65534;

// Files in memory stand in for pipes, which would have to be drained while the process runs.
Descriptor MemoryFile(const std::string& text) {
  Descriptor file(memfd_create("stream", MFD_CLOEXEC));
  if (pwrite(file.number(), text.data(), text.size(), 0) < 0)
    throw std::system_error(errno, std::generic_category(), "a file in memory");
  return file;
}

std::string TextOf(const Descriptor& file) {
  return ReadFile("/proc/self/fd/" + std::to_string(file.number()));
}

}  // namespace

std::vector<nlohmann::json> Finished::Json() const {
  std::vector<nlohmann::json> objects;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) objects.push_back(nlohmann::json::parse(line));
  return objects;
}

Process::Process(Arguments arguments, const ProcessOptions& options)
    : out_(MemoryFile("")), err_(MemoryFile("")) {
  arguments.insert(arguments.begin(), options.program.empty() ? TABIYA_PROGRAM : options.program);
  const Descriptor in = MemoryFile(options.input);
  const Descriptor program = Must(Descriptor::Open(arguments[0], O_RDONLY));
  ProcessSpec spec{.arguments = std::move(arguments),
                   .environment = options.environment,
                   .inherit_environment = false,
                   .descriptors = {in.number(), out_.number(), err_.number()},
                   .parent_death_signal = SIGKILL};
  for (const std::string name : {"PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name.c_str()))
      spec.environment.push_back(name + "=" + value);
  }
  if (options.unprivileged && geteuid() == 0) {
    spec.account = Account{kNobody, kNobody};
    // By a descriptor, since that account may be unable to reach the build directory.
    spec.descriptors.push_back(program.number());
    spec.arguments[0] = "/proc/self/fd/3";
  }
  child_ = Must(ChildProcess::Start(spec));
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

Finished Process::Wait() {
  while (!Eventually([this] { return HasEnded(); })) Signal(SIGKILL);
  return {child_->Wait().code, out(), err()};
}

}  // namespace tabiya
