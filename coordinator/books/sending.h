// A whole book as the answer to a call.
#pragma once

#include "coordinator/books/shelf.h"
#include "coordinator/serving.h"
#include "proto/books.h"

namespace tabiya {

template <typename Writer>
absl::Status SendBook(const Serving& serving, const Caller& caller, const v1::BookId& id,
                      Writer& writer) {
  std::string file;
  TABIYA_RETURN_IF_ERROR(serving.Ask(GetBook, caller, id, file));
  WriteChunks("", file, [&](const v1::BookChunk& chunk) { return writer.Write(chunk); });
  return absl::OkStatus();
}

}  // namespace tabiya
