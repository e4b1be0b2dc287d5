// Arguments and environments as exec and posix_spawn take them.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace tabiya {

// They point into `words`, and end in null.
inline std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace tabiya
