// The records of a stream that may be compressed, or be an archive of several files.
#pragma once

#include "base/unpacker.h"
#include "engine/input/reader.h"

namespace tabiya {

class PackedReader {
 public:
  // `packed` must outlive it.
  PackedReader(std::istream& packed, InputOptions options)
      : unpacker_(packed), options_(std::move(options)) {}

  // Opens the first file. Next does so too, if need be.
  absl::Status Open();
  // Nothing at the end. Fails if a whole file cannot be read.
  absl::StatusOr<std::optional<Record>> Next();
  // The name in the archive of the file in hand, or empty.
  const std::string& member() const { return unpacker_.name(); }

 private:
  Unpacker unpacker_;
  InputOptions options_;
  std::unique_ptr<RecordReader> reader_;
  bool ended_ = false;
};

}  // namespace tabiya
