// A directory for one test's files.
#pragma once

#include <filesystem>
#include <string>

namespace tabiya {

// New and empty, with mode 700, and removed with all that it holds.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path path_;
};

// Empty if there is no such file.
std::string ReadFile(const std::filesystem::path& path);

}  // namespace tabiya
