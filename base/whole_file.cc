#include "base/whole_file.h"

#include <unistd.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "base/descriptor.h"
#include "base/lines.h"
#include "base/status.h"
#include "base/unpacker.h"

namespace tabiya {

absl::StatusOr<std::string> ReadWholeFile(const std::filesystem::path& path, size_t most_bytes) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return Invalid(path.string(), ": ", error.message());
  if (size > most_bytes) return Invalid(path.string(), ": the file is over ", most_bytes, " bytes");
  std::string contents(size, 0);
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents)))
    return Invalid(path.string(), ": ", std::strerror(errno));
  return contents;
}

absl::StatusOr<std::string> ReadUnpackedFile(const std::filesystem::path& path, size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  absl::StatusOr<std::string> contents =
      file ? UnpackWhole(file, most_bytes) : Invalid(std::strerror(errno));
  if (!contents.ok()) return Invalid(path.string(), ": ", contents.status().message());
  return contents;
}

absl::StatusOr<std::string> ReadTextFile(const std::filesystem::path& path, size_t most_bytes) {
  TABIYA_ASSIGN_OR_RETURN(const std::string bytes, ReadUnpackedFile(path, most_bytes));
  std::istringstream input(bytes);
  const absl::StatusOr<std::unique_ptr<Lines>> lines = Lines::Open(input, "UTF-8");
  if (!lines.ok()) return Invalid(path.string(), ": ", lines.status().message());
  std::string text;
  while (const std::optional<TextLine> line = (*lines)->Next()) text += line->text + "\n";
  return ValidUtf8(text);
}

absl::StatusOr<std::unique_ptr<std::istream>> OpenSeekable(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return Invalid(std::strerror(errno));
  Unpacker unpacker(file);
  TABIYA_ASSIGN_OR_RETURN(const bool any, unpacker.NextFile());
  if (!any || !unpacker.is_packed()) return std::make_unique<std::ifstream>(path, std::ios::binary);
  std::error_code error;
  std::string name = std::filesystem::temp_directory_path(error) / "tabiya-XXXXXX";
  const Descriptor made(mkstemp(name.data()));
  auto copy = std::make_unique<std::fstream>(name, std::ios::binary | std::ios::in | std::ios::out);
  unlink(name.c_str());
  *copy << unpacker.contents().rdbuf() << std::flush;
  TABIYA_RETURN_IF_ERROR(unpacker.status());
  if (!copy->seekg(0))
    return Invalid("it cannot be unpacked into ", name, ": ", std::strerror(errno));
  TABIYA_RETURN_IF_ERROR(unpacker.CheckIsLast());
  return copy;
}

absl::Status ReplaceFile(const std::filesystem::path& path, absl::string_view contents) {
  return ReplaceFile(path, [&](std::ostream& file) {
    file.write(contents.data(), std::ssize(contents));
    return absl::OkStatus();
  });
}

absl::Status ReplaceFile(const std::filesystem::path& path,
                         const std::function<absl::Status(std::ostream&)>& write) {
  const std::string draft = absl::StrCat(path.string(), ".", getpid(), ".new");
  std::ofstream file(draft, std::ios::binary);
  const absl::Status written = file ? write(file) : absl::OkStatus();
  if (file) file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (file && written.ok()) std::filesystem::rename(draft, path, error);
  if (file && written.ok() && !error) return absl::OkStatus();
  unlink(draft.c_str());
  return written.ok() ? Invalid(path.string(), ": ", error.message()) : written;
}

}  // namespace tabiya
