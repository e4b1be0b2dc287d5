// Another program, spoken to in lines of text.
#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace tabiya::uci {

// Destroying it ends the program and whatever that started.
class Process {
 public:
  // No shell is involved. The program's standard error is thrown away.
  static absl::StatusOr<std::unique_ptr<Process>> Start(const std::string& path);
  Process(const Process&) = delete;
  ~Process();

  // A failure to write shows in the next Read.
  void Write(const std::string& lines) const;
  // Nothing if no line came in time. Its white space is all spaces. Fails, saying how, once the
  // program has ended.
  absl::StatusOr<std::optional<std::string>> Read(absl::Duration timeout);

 private:
  Process(pid_t id, int socket) : id_(id), socket_(socket) {}
  // Returns the wait status.
  int End();

  pid_t id_;
  int socket_;
  std::string unread_;
};

}  // namespace tabiya::uci
