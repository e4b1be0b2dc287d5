#include "engine/input/packed_reader.h"

#include "base/status.h"

namespace tabiya {

absl::Status PackedReader::Open() {
  if (reader_ != nullptr || ended_) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(const bool found, unpacker_.NextFile());
  ended_ = !found;
  if (ended_) return absl::OkStatus();
  auto reader = RecordReader::Open(unpacker_.contents(), options_);
  TABIYA_RETURN_IF_ERROR(unpacker_.status());
  TABIYA_ASSIGN_OR_RETURN(reader_, std::move(reader));
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Record>> PackedReader::Next() {
  while (true) {
    TABIYA_RETURN_IF_ERROR(Open());
    if (ended_) return std::nullopt;
    std::optional<Record> record = reader_->Next();
    TABIYA_RETURN_IF_ERROR(unpacker_.status());
    if (record) return record;
    reader_.reset();
  }
}

}  // namespace tabiya
