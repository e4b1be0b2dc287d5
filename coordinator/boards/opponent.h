// The engine as a person's opponent.
#pragma once

#include "engine/search/search.h"
#include "tabiya/v1/boards.pb.h"

namespace tabiya {

// So that no call holds a core for more than a moment.
inline constexpr uint64_t kMaxOpponentNodes = 1'000'000;

// Its choice among near-best steps depends on the seed and on the position.
SearchResult Think(const Position& position, uint64_t nodes, uint64_t seed);

absl::StatusOr<v1::Steps> ReplyTo(const v1::ReplyRequest& request);

}  // namespace tabiya
