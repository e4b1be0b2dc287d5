// The limits and defaults of a run that grows a book.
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

}  // namespace tabiya
