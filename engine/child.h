// Child processes.
#pragma once

#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <string>
#include <vector>

namespace tabiya {

// Arguments or an environment as exec takes them. They point into `words`, and end in null.
inline std::vector<char*> Pointers(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

// Waits for its end, and returns the status as a shell gives it, if that can be known.
inline std::optional<int> Reap(pid_t child) {
  int status = 0;
  pid_t reaped = -1;
  while (child > 0 && (reaped = waitpid(child, &status, 0)) < 0 && errno == EINTR) {
  }
  if (reaped < 0) return std::nullopt;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace tabiya
