// A net in floating point, laid out for training: each tile of neurons holds all its own weights,
// so that threads can take a tile each and the result does not depend on how many there are.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/net/net.h"

namespace tabiya {

struct alignas(64) Strip {
  std::array<float, kTileWidth> values{};
};

struct Model {
  // A model's output is in this many centipawns.
  static constexpr float kUnit = 256;
  // The weights that a Net can hold.
  static constexpr float kLargestRowWeight = 1.98F;
  static constexpr float kLargestHeadWeight =
      Net::kLargestHeadWeight * Net::kCentipawnsPerUnit / kUnit;
  static constexpr float kLargestDirectWeight = INT16_MAX / (kUnit * Net::kFine);

  // A tile's strips: one for each input, the biases, two for each head, and one for each
  // family of weights that the trainer also moves together.
  static constexpr int kBiasStrip = kRows;
  static constexpr int kHeadStrip = kRows + 1;
  static constexpr int kFamilyStrip = kHeadStrip + 2 * kHeads;
  static constexpr int kFamilies = 2 * kTypeCount * (1 + 8 + 8) + 2;
  static constexpr int kStrips = kFamilyStrip + kFamilies;
  using Strips = std::array<Strip, kStrips>;

  // All zeros.
  explicit Model(int tile_count) : tiles(tile_count) {}
  explicit Model(const Net& net);
  // Knows the worth of the men, and nothing else.
  static Model Untrained(int tile_count, uint64_t seed);

  // A piece in hand that has never been seen is given the weights of one at home, so that a net for
  // chess is a fair start for the variants.
  Net Rounded() const;

  std::vector<Strips> tiles;
  // The direct weight of each input, then the bias of each head.
  std::array<float, kRows + kHeads> direct{};
};

}  // namespace tabiya
