#include "engine/board/distance.h"

#include <algorithm>

namespace tabiya {

int DistanceBetween(const Board& one, const Board& other) {
  int least = 64;
  for (Symmetry symmetry : {Symmetry{}, {true, false}, {false, true}, {true, true}}) {
    const Board mirrored = other.Transformed(symmetry);
    int distance = 0;
    for (Square square : SquaresOf(one.Occupied() | mirrored.Occupied()))
      distance += one.At(square) != mirrored.At(square) ? 1 : 0;
    least = std::min(least, distance);
  }
  return least;
}

}  // namespace tabiya
