// A net in floating point, laid out for training: each tile of neurons holds all its own weights,
// so that threads can take a tile each and the result does not depend on how many there are.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/net/net.h"

namespace tabiya {

// One row of weights, as far as it belongs to one tile.
struct alignas(64) TileRow {
  std::array<float, kTileWidth> values{};
};

struct Model {
  // A model's output is in this many centipawns.
  static constexpr float kUnit = 256;
  // The weights that a Net can hold.
  static constexpr float kLargestRowWeight = 1.98F;
  static constexpr float kLargestOutputWeight =
      Net::kLargestOutputWeight * Net::kCentipawnsPerUnit / kUnit;
  static constexpr float kLargestPsqtWeight = INT16_MAX / (kUnit * Net::kPsqtScale);

  // A tile's rows: one for each input, the biases, two for each output bucket, and one for each
  // factor, a set of rows that the trainer also moves together.
  static constexpr int kBiasRow = kRows;
  static constexpr int kOutputRow = kRows + 1;
  static constexpr int kFactorRow = kOutputRow + 2 * kOutputBuckets;
  static constexpr int kFactors = 2 * kTypeCount * (1 + 8 + 8) + 2;
  static constexpr int kTileRows = kFactorRow + kFactors;
  using TileRows = std::array<TileRow, kTileRows>;

  // All zeros.
  explicit Model(int tile_count) : tiles(tile_count) {}
  explicit Model(const Net& net);
  // Knows the piece values, and nothing else.
  static Model Untrained(int tile_count, uint64_t seed);

  // A piece in hand that has never been seen is given the weights of one at home, so that a net for
  // chess is a fair start for the variants.
  Net Quantized() const;

  std::vector<TileRows> tiles;
  // The PSQT weight of each input, then the bias of each output bucket.
  std::array<float, kRows + kOutputBuckets> psqt{};
};

}  // namespace tabiya
