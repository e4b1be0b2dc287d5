// The limits and defaults of a run that grows a book.
#pragma once

#include "absl/status/statusor.h"
#include "engine/rules/position.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

inline constexpr uint64_t kDefaultBookNodes = 100'000;
inline constexpr uint32_t kDefaultRound = 32;
inline constexpr uint32_t kDefaultBookGames = 32;
inline constexpr uint32_t kMaxWidth = 300;
inline constexpr uint32_t kLargestRound = 4096;
inline constexpr uint32_t kMaxPlayedPositions = 10'000;
inline constexpr uint32_t kMaxBookGames = 10'000;
inline constexpr size_t kMaxStepsOfABookLine = 500;
inline constexpr uint32_t kDefaultMainDepth = 16;
inline constexpr size_t kMaxGamesFollowed = 2000;
inline constexpr size_t kMaxStepsFollowed = 100;

absl::Status CheckBookName(const std::string& name);

// The usual budget of a game's steps, in a book whose searches have `nodes`.
inline uint64_t GameNodesFor(uint64_t nodes) { return std::max<uint64_t>(nodes / 50, 200); }

// Checks the limits and fills in the defaults.
absl::StatusOr<v1::Grow> Completed(v1::Grow grow);

// The games that the run follows, each up to its end by the rules.
absl::StatusOr<std::vector<Position>> GamesToFollow(const v1::Grow& grow);

}  // namespace tabiya
