#include "base/unpacker.h"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <filesystem>

#include "base/lines.h"
#include "base/status.h"

namespace tabiya {
namespace {

constexpr size_t kBlockBytes = 1 << 16;

// Of Office Open XML or OpenDocument, which are zip archives.
bool IsPartOfADocument(const std::filesystem::path& name) {
  return name == "mimetype" || name.extension() == ".xml" || name.filename() == ".rels";
}

}  // namespace

Unpacker::Unpacker(std::istream& packed)
    : packed_(packed),
      packed_bytes_(kBlockBytes),
      bytes_(kBlockBytes),
      archive_(archive_read_new(), archive_read_free) {
  for (const auto support :
       {archive_read_support_filter_gzip, archive_read_support_filter_zstd,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_format_zip_streamable, archive_read_support_format_tar,
        archive_read_support_format_raw, archive_read_support_format_empty}) {
    support(archive_.get());
  }
  const auto read = [](archive* /*reader*/, void* data, const void** block) -> la_ssize_t {
    Unpacker& self = *static_cast<Unpacker*>(data);
    *block = self.packed_bytes_.data();
    self.packed_.read(self.packed_bytes_.data(), kBlockBytes);
    return self.packed_.bad() ? -1 : self.packed_.gcount();
  };
  if (archive_read_open(archive_.get(), this, nullptr, read, nullptr) != ARCHIVE_OK)
    Fail().IgnoreError();
}

absl::Status Unpacker::Fail() {
  const char* cause = archive_error_string(archive_.get());
  status_.Update(packed_.bad() ? Invalid("it cannot be read")
                               : Invalid("it is damaged or cut short",
                                         cause != nullptr ? ": " + ValidUtf8(cause) : ""));
  return status_;
}

bool Unpacker::is_packed() const {
  return !name_.empty() || archive_filter_count(archive_.get()) > 1;
}

absl::StatusOr<bool> Unpacker::NextFile() {
  TABIYA_RETURN_IF_ERROR(status_);
  setg(nullptr, nullptr, nullptr);
  contents_.clear();
  while (true) {
    archive_entry* entry = nullptr;
    const int result = archive_read_next_header(archive_.get(), &entry);
    if (result == ARCHIVE_EOF) return false;
    if (result < ARCHIVE_WARN) return Fail();
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) return true;
    // A name that the locale cannot hold is missing.
    const char* name = archive_entry_pathname(entry);
    name_ = name != nullptr ? ValidUtf8(name) : "?";
    if (IsPartOfADocument(name_))
      return Invalid("it is a workbook or a document; save it as CSV or as plain text");
    const bool hidden = std::filesystem::path(name_).filename().string().starts_with('.');
    if (archive_entry_filetype(entry) == AE_IFREG && !hidden) return true;
  }
}

absl::Status Unpacker::CheckIsLast() {
  TABIYA_ASSIGN_OR_RETURN(const bool more, NextFile());
  return more ? Invalid("the archive holds several files, where one is wanted") : absl::OkStatus();
}

Unpacker::int_type Unpacker::underflow() {
  const la_ssize_t size =
      status_.ok() ? archive_read_data(archive_.get(), bytes_.data(), bytes_.size()) : 0;
  if (size < 0) Fail().IgnoreError();
  if (size <= 0) return traits_type::eof();
  setg(bytes_.data(), bytes_.data(), bytes_.data() + size);
  return traits_type::to_int_type(bytes_[0]);
}

absl::StatusOr<std::string> UnpackWhole(std::istream& packed, size_t most_bytes) {
  Unpacker unpacker(packed);
  std::string whole;
  TABIYA_ASSIGN_OR_RETURN(const bool any, unpacker.NextFile());
  if (!any) return whole;
  for (std::array<char, kBlockBytes> block; unpacker.contents();) {
    whole.append(block.data(), unpacker.contents().read(block.data(), block.size()).gcount());
    if (whole.size() > most_bytes) return Invalid("the file is over ", most_bytes, " bytes");
  }
  TABIYA_RETURN_IF_ERROR(unpacker.CheckIsLast());
  return whole;
}

}  // namespace tabiya
