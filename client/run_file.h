// A run as a file: the line "tabiya run 1", and then its RunPart messages, each after its length as
// a varint.
#pragma once

#include <istream>
#include <ostream>

#include "client/client.h"

namespace tabiya {

absl::Status ExportRun(const Client& client, int64_t run, std::ostream& file);

// The file may be compressed. With `reuse`, its results answer the caller's other runs.
absl::StatusOr<v1::Run> ImportRun(const Client& client, std::istream& file, bool reuse);

}  // namespace tabiya
