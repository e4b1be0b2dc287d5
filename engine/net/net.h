// An NNUE evaluation net: one hidden layer, from both sides' perspectives, quantized to integers.
// docs/training.md gives the arithmetic and the file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/net/inputs.h"

namespace tabiya {

// The hidden layer is worked on in tiles of this many neurons.
inline constexpr int kTileWidth = 64;

struct alignas(64) Tile {
  std::array<int16_t, kTileWidth> values{};

  bool operator==(const Tile&) const = default;
};

struct Net {
  static constexpr int kMaxTiles = 16;
  static constexpr size_t kMaxBytes = 3 << 20;
  // SCReLU: a neuron is its sum, clipped to this and squared.
  static constexpr int kActivationMax = 255;
  // So that a weight times a clipped sum fits in 16 bits.
  static constexpr int kLargestOutputWeight = 127;
  // What a full neuron adds to the score for each unit of its weight.
  static constexpr int kCentipawnsPerUnit = 2;
  // The PSQT weights and the output biases are in these parts of a centipawn.
  static constexpr int kPsqtScale = 8;

  explicit Net(int tile_count)
      : tiles(tile_count),
        rows(size_t{kRows} * tiles),
        biases(tiles),
        output_weights(size_t{kOutputBuckets} * 2 * tiles) {}

  static absl::StatusOr<std::shared_ptr<const Net>> Parse(absl::string_view file);
  std::string File() const;

  bool operator==(const Net&) const = default;

  int tiles;
  std::vector<Tile> rows;  // `tiles` for each input.
  std::vector<Tile> biases;
  std::vector<Tile>
      output_weights;  // By output bucket: the side to move's tiles, then its opponent's.
  std::array<int16_t, kOutputBuckets> output_biases{};
  // The piece-square (PSQT) term: each input's own value to the viewer, past the hidden layer. It
  // keeps large leads in order.
  std::array<int16_t, kRows> psqt{};
};

}  // namespace tabiya
