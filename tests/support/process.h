// Runs the tabiya program as a user would.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "base/descriptor.h"
#include "base/process.h"

namespace tabiya {

using Arguments = std::vector<std::string>;

struct ProcessOptions {
  std::string input;
  // NAME=VALUE. Only PATH and the sanitizers' options are inherited, so there is no home directory
  // and a test cannot reach the developer's own data.
  std::vector<std::string> environment;
  // If the test runs as root, the process runs as nobody.
  bool unprivileged = false;
  // Another program's path, to run in place of tabiya.
  std::string program;
};

struct Finished {
  int status = 0;  // 128 and its number, if a signal ended the process.
  std::string out;
  std::string err;

  // Each line of `out`. Throws, and so fails the test, if one is not JSON.
  std::vector<nlohmann::json> Json() const;
};

// Starts at once. It is killed if it is still running when this object or the test's thread goes.
class Process {
 public:
  explicit Process(Arguments arguments, const ProcessOptions& options = {});

  // What it has written so far.
  std::string out() const;
  std::string err() const;
  // Waits for a whole line of standard error that holds `text`, and returns the rest of that line.
  // Throws if the process ends without one.
  std::string AwaitMessage(const std::string& text);

  pid_t id() const { return child_->id(); }
  void Signal(int number) const { child_->Signal(number); }
  bool HasEnded() { return child_->HasEnded(); }
  // Kills a process that hangs.
  Finished Wait();

 private:
  Descriptor out_;
  Descriptor err_;
  std::unique_ptr<ChildProcess> child_;
};

inline Finished RunTabiya(Arguments arguments, const ProcessOptions& options = {}) {
  return Process(std::move(arguments), options).Wait();
}

}  // namespace tabiya
