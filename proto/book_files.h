// Book files in chunks, as calls carry them.
#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

// Sends a file in chunks until `write` fails.
void WriteChunks(const std::string& book, const std::string& file,
                 const std::function<bool(const v1::BookChunk&)>& write);

// The first chunk's name with all the chunks' contents. Stops at the limit of a file's size.
absl::StatusOr<v1::BookChunk> ReadChunks(const std::function<bool(v1::BookChunk*)>& read);

}  // namespace tabiya
