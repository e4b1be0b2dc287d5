// Another program, spoken to in lines of text.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "base/descriptor.h"
#include "base/process.h"

namespace tabiya::uci {

// Destroying it ends the program and whatever that started.
class Process {
 public:
  // No shell is involved. The program's standard error is thrown away.
  static absl::StatusOr<std::unique_ptr<Process>> Start(const std::string& path);

  // A failure to write shows in the next Read.
  void Write(const std::string& lines) const;
  // Nothing if no line came in time. Its white space is all spaces. Fails, saying how, once the
  // program has ended.
  absl::StatusOr<std::optional<std::string>> Read(absl::Duration timeout);

 private:
  Process(Descriptor socket, std::unique_ptr<ChildProcess> child)
      : socket_(std::move(socket)), child_(std::move(child)) {}

  Descriptor socket_;
  std::unique_ptr<ChildProcess> child_;
  std::string unread_;
};

}  // namespace tabiya::uci
