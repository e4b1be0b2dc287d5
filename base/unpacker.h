// The files in a stream that may be compressed (gzip, zstd, bzip2, xz) or an archive (zip, tar), by
// libarchive. Any other stream is one file.
#pragma once

#include <istream>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

struct archive;

namespace tabiya {

class Unpacker : private std::streambuf {
 public:
  // `packed` must outlive it.
  explicit Unpacker(std::istream& packed);

  // Goes on to the first file, or the next. False at the end. Hidden files are passed over.
  absl::StatusOr<bool> NextFile();
  // For where one file is wanted: fails if another follows.
  absl::Status CheckIsLast();
  // Its name in the archive; empty if there is no archive.
  const std::string& name() const { return name_; }
  // Whether its bytes are other than those of the stream.
  bool is_packed() const;

  // They end early if the stream is damaged, so what was read counts only while status() is OK.
  std::istream& contents() { return contents_; }
  const absl::Status& status() const { return status_; }

 private:
  int_type underflow() override;
  absl::Status Fail();

  std::istream& packed_;
  std::vector<char> packed_bytes_;
  std::vector<char> bytes_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::istream contents_{this};
  std::string name_;
  absl::Status status_;
};

// The only file of `packed`. It stops reading at `most_bytes`, and fails.
absl::StatusOr<std::string> UnpackWhole(std::istream& packed, size_t most_bytes);

}  // namespace tabiya
