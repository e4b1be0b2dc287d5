// Positions in bulk.
#pragma once

#include <string>

namespace tabiya {

// A FEN of chess for each number below 390,625. None mirrors another.
std::string NumberedFen(int number);

// The first `count` of them, one a line.
std::string NumberedFens(int count);

}  // namespace tabiya
