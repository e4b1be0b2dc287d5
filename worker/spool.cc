#include "worker/spool.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/delimited_message_util.h>

#include <sstream>

#include "absl/random/random.h"
#include "base/status.h"
#include "base/whole_file.h"
#include "proto/digest.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHeader = "tabiya spool 1\n";
constexpr const char* kExtension = ".spool";

std::string DigestOf(v1::SpooledResult result) {
  result.clear_digest();
  return Digest().Add(result).Finish();
}

absl::Status Failure(const fs::path& path, int error) {
  return absl::UnavailableError(path.string() + ": " + std::generic_category().message(error));
}

}  // namespace

absl::StatusOr<SpoolFile> SpoolFile::Create(const fs::path& directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) return Failure(directory, error.value());
  const fs::path path =
      directory / absl::StrCat(absl::Hex(absl::Uniform<uint64_t>(absl::BitGen())), kExtension);
  TABIYA_ASSIGN_OR_RETURN(Descriptor descriptor,
                          Descriptor::Open(path, O_WRONLY | O_CREAT | O_EXCL));
  SpoolFile file(path, std::move(descriptor));
  // Nobody adopts it until it has its header.
  const absl::Status status = FileLock{file.descriptor_.number(), 0}.Await(LockMode::kExclusive)
                                  ? file.Write(std::string(kHeader))
                                  : Failure(path, errno);
  if (status.ok()) return file;
  file.Remove();
  return status;
}

std::optional<SpoolFile> SpoolFile::Adopt(const fs::path& path,
                                          std::vector<v1::SpooledResult>& results) {
  absl::StatusOr<Descriptor> descriptor = Descriptor::Open(path, O_WRONLY);
  if (!descriptor.ok() || !FileLock{descriptor->number(), 0}.Try(LockMode::kExclusive))
    return std::nullopt;
  const absl::StatusOr<std::string> bytes = ReadWholeFile(path, kMaxMessageBytes);
  if (!bytes.ok() || !bytes->starts_with(kHeader)) return std::nullopt;
  google::protobuf::io::ArrayInputStream records(bytes->data() + kHeader.size(),
                                                 static_cast<int>(bytes->size() - kHeader.size()));
  for (v1::SpooledResult result;
       google::protobuf::util::ParseDelimitedFromZeroCopyStream(&result, &records, nullptr);
       result.Clear()) {
    // A damaged result could pass for a lie.
    if (result.digest() == DigestOf(result)) results.push_back(result);
  }
  return SpoolFile(path, *std::move(descriptor));
}

absl::Status SpoolFile::Append(v1::SpooledResult result) {
  result.set_digest(DigestOf(result));
  std::ostringstream record;
  google::protobuf::util::SerializeDelimitedToOstream(result, &record);
  return Write(record.str());
}

absl::Status SpoolFile::Write(const std::string& bytes) {
  // What a short write leaves behind, the next one covers.
  const ssize_t written = pwrite(descriptor_.number(), bytes.data(), bytes.size(), size_);
  if (written != std::ssize(bytes)) return Failure(path_, written < 0 ? errno : ENOSPC);
  size_ += written;
  return absl::OkStatus();
}

void SpoolFile::Sync() const { fsync(descriptor_.number()); }

void SpoolFile::Remove() const { unlink(path_.c_str()); }

std::vector<fs::path> SpoolFilesIn(const fs::path& directory) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(directory, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == kExtension) files.push_back(entry->path());
  }
  return files;
}

}  // namespace tabiya
