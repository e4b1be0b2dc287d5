// The inner loops of a net. Sums wrap around, so all versions give the same integers for any net.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/net/net.h"

namespace tabiya {

using RowList = std::span<const Tile* const>;

struct Kernels {
  const char* name;
  // Each row, like `sums`, is `tiles` long.
  void (*update)(Tile* sums, int tiles, RowList added, RowList removed);
  // The output layer: the sum of the neurons after SCReLU, each times its weight.
  uint32_t (*screlu_dot)(const Tile* sums, const Tile* weights, int tiles);
};

// Those that this CPU runs, from the portable ones to the fastest.
std::vector<Kernels> SupportedKernels();
// The fastest, or the portable ones if TABIYA_PORTABLE is set.
const Kernels& ChosenKernels();

}  // namespace tabiya
