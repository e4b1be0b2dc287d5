// Proofs that a position cannot arise from the standard start position. Each gives its reason, or
// nothing if it finds none. They never reject a position that can arise, and miss some that cannot.
#pragma once

#include <optional>
#include <string>

#include "engine/board/board.h"

namespace tabiya {

// More promoted pieces than a side has pawns missing, or than captures could have let through.
std::optional<std::string> DisproveByPromotions(const Board& board);

// Pawns that need more captures to reach their files than the other side has pieces or pawns
// missing.
std::optional<std::string> DisproveByPawnCaptures(const Board& board);

// No legal move leads here, as with an impossible double check.
std::optional<std::string> DisproveByLastMove(const Board& board);

}  // namespace tabiya
