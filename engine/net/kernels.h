// The inner loops of a net. Sums wrap around, so all versions give the same integers for any net.
#pragma once

#include <cstdint>
#include <span>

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

const Kernels& PortableKernels();
// The fastest that this CPU runs, or the portable ones if TABIYA_PORTABLE is set.
const Kernels& ChosenKernels();

}  // namespace tabiya
