// What the coordinator, workers and clients must agree on about books, beyond the messages.
#pragma once

#include <functional>

#include "engine/book/graph.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

inline constexpr uint64_t kUsualBookNodes = 100'000;
inline constexpr uint32_t kUsualRound = 32;
inline constexpr uint32_t kUsualBookGames = 32;
inline constexpr uint32_t kMostWidth = 300;
inline constexpr uint32_t kLargestRound = 4096;
inline constexpr uint32_t kMostPlayedPositions = 10'000;
inline constexpr uint32_t kMostBookGames = 10'000;
inline constexpr size_t kMostStepsOfABookLine = 500;

absl::Status CheckBookName(const std::string& name);

// The usual budget of a game's steps, in a book whose searches have `nodes`.
inline uint64_t GameNodesFor(uint64_t nodes) { return std::max<uint64_t>(nodes / 50, 200); }

// Checks the limits and fills in the defaults.
absl::StatusOr<v1::Grow> Completed(v1::Grow grow);

// Sends a file in chunks until `write` fails.
void WriteChunks(const std::string& book, const std::string& file,
                 const std::function<bool(const v1::BookChunk&)>& write);
// The first chunk's name with all the chunks' contents. Stops at the limit of a file's size.
absl::StatusOr<v1::BookChunk> ReadChunks(const std::function<bool(v1::BookChunk*)>& read);

// A client's side of a GetBook call. Returns the call's status, which is OK if it is the client
// that refuses the file.
template <typename Call, typename Reader>
auto ReceiveBook(Call& call, const Reader& reader, absl::StatusOr<v1::BookChunk>& file) {
  file = ReadChunks([&](v1::BookChunk* chunk) { return reader->Read(chunk); });
  if (!file.ok()) call.TryCancel();
  const auto status = reader->Finish();
  return file.ok() ? status : decltype(status)();
}

}  // namespace tabiya
