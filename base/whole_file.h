// Files, read and written at once.
#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tabiya {

// Refuses a file of more than `most_bytes` without reading it.
absl::StatusOr<std::string> ReadWholeFile(const std::filesystem::path& path, size_t most_bytes);
// A user's file, which may be compressed. The limit is on its contents.
absl::StatusOr<std::string> ReadUnpackedFile(const std::filesystem::path& path, size_t most_bytes);
// The same as UTF-8 with LF line ends. A byte-order mark may name another encoding.
absl::StatusOr<std::string> ReadTextFile(const std::filesystem::path& path, size_t most_bytes);

// A file that is read out of order. One that is compressed is unpacked into a nameless file in the
// temporary directory.
absl::StatusOr<std::unique_ptr<std::istream>> OpenSeekable(const std::filesystem::path& path);

// A reader, or a crash, sees the old contents or the new and never a part.
absl::Status ReplaceFile(const std::filesystem::path& path, absl::string_view contents);
// The same for contents that are written bit by bit. Nothing changes if `write` fails.
absl::Status ReplaceFile(const std::filesystem::path& path,
                         const std::function<absl::Status(std::ostream&)>& write);

}  // namespace tabiya
