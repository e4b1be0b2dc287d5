// Files of results that no coordinator has acknowledged yet. docs/cluster.md has the format.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/file_lock.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

// Locked while this object lives, so a file that can be locked is a dead worker's. Destroying the
// object leaves the file.
class SpoolFile {
 public:
  static absl::StatusOr<SpoolFile> Create(const std::filesystem::path& directory);
  // Takes over a file whose writer has gone, and appends its whole records to `results`. One of an
  // unknown version is left alone.
  static std::optional<SpoolFile> Adopt(const std::filesystem::path& path,
                                        std::vector<v1::SpooledResult>& results);

  // Then it outlasts the process, and after Sync a loss of power too. A failure changes nothing.
  absl::Status Append(v1::SpooledResult result);
  void Sync() const;
  void Remove() const;

 private:
  SpoolFile(std::filesystem::path path, Descriptor descriptor)
      : path_(std::move(path)), descriptor_(std::move(descriptor)) {}
  absl::Status Write(const std::string& bytes);

  std::filesystem::path path_;
  Descriptor descriptor_;
  off_t size_ = 0;
};

// Those in `directory` and below it.
std::vector<std::filesystem::path> SpoolFilesIn(const std::filesystem::path& directory);

}  // namespace tabiya
