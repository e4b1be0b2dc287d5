// The NNUE accumulator. It runs a net on one state after another, redoing only the inputs that
// differ from the last. That needs no word from the search or the rules, and so serves every
// variant; a search's successive states differ in a few inputs.
#pragma once

#include <array>

#include "engine/eval/score.h"
#include "engine/net/kernels.h"

namespace tabiya {

// For one thread. The net must outlive it.
class Accumulator {
 public:
  explicit Accumulator(const Net& net, const Kernels& kernels = ChosenKernels());

  // For the side to move. `own` may be null if it has nothing on.
  Score operator()(const Board& board, const VariantInputs* own);

 private:
  // The hidden layer's sums from one perspective, and the inputs that they are of.
  struct Sums {
    std::array<Tile, Net::kMaxTiles> tiles;
    int psqt = 0;
    Board board;
    VariantInputs own;
    bool has_own = false;
  };

  const Sums& Update(Perspective perspective, const Board& board, const VariantInputs* own);

  const Net& net_;
  const Kernels kernels_;
  std::array<std::array<Sums, 2>, 2> sums_;  // By viewer and mirror.
};

}  // namespace tabiya
