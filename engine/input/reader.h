// The positions of a user's file, whatever its kind, one at a time.
#pragma once

#include <istream>
#include <memory>
#include <optional>

#include "engine/input/record.h"

namespace tabiya {

class RecordReader {
 public:
  // Fails if the input as a whole cannot be read. `input` must outlive the reader.
  static absl::StatusOr<std::unique_ptr<RecordReader>> Open(std::istream& input,
                                                            const InputOptions& options);
  virtual ~RecordReader() = default;

  // A record that is refused does not stop the ones after it. Its text is valid UTF-8, but for
  // that of its `game`.
  std::optional<Record> Next();

 private:
  virtual std::optional<Record> Read() = 0;
};

}  // namespace tabiya
