#include "proto/book_files.h"

#include "base/status.h"
#include "engine/book/file.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr size_t kChunkBytes = kMaxMessageBytes / 4;

}  // namespace

void WriteChunks(const std::string& book, const std::string& file,
                 const std::function<bool(const v1::BookChunk&)>& write) {
  v1::BookChunk chunk;
  chunk.set_book(book);
  for (size_t at = 0; at < file.size(); at += kChunkBytes) {
    chunk.set_contents(file.substr(at, kChunkBytes));
    if (!write(chunk)) return;
    chunk.Clear();
  }
}

absl::StatusOr<v1::BookChunk> ReadChunks(const std::function<bool(v1::BookChunk*)>& read) {
  v1::BookChunk whole;
  read(&whole);
  for (v1::BookChunk chunk; read(&chunk);) {
    *whole.mutable_contents() += chunk.contents();
    TABIYA_RETURN_IF_ERROR(
        CheckLimit("a book file's bytes", whole.contents().size(), book::kMaxFileBytes));
  }
  return whole;
}

}  // namespace tabiya
