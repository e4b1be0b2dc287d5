#include "features/training/trainer/model.h"

#include <cmath>

#include "engine/board/army.h"

namespace tabiya {
namespace {

constexpr float kRowScale = Net::kActivationMax;
constexpr float kOutputScale = Model::kUnit / Net::kCentipawnsPerUnit;
constexpr float kPsqtWeightScale = Model::kUnit * Net::kPsqtScale;

// Calls function(the model's weight, the net's, the scale between them) for every weight.
template <typename AnyModel, typename AnyNet, typename Function>
void ForEachWeight(AnyModel& model, AnyNet& net, Function function) {
  const auto each = [&](auto& weights, auto& tile, float scale) {
    for (int i = 0; i < kTileWidth; ++i) function(weights.values[i], tile.values[i], scale);
  };
  for (int tile = 0; tile < net.tiles; ++tile) {
    auto& tile_rows = model.tiles[tile];
    for (int row = 0; row < kRows; ++row)
      each(tile_rows[row], net.rows[row * net.tiles + tile], kRowScale);
    each(tile_rows[Model::kBiasRow], net.biases[tile], kRowScale);
    for (int half = 0; half < 2 * kOutputBuckets; ++half)
      each(tile_rows[Model::kOutputRow + half], net.output_weights[half * net.tiles + tile],
           kOutputScale);
  }
  for (int row = 0; row < kRows; ++row) function(model.psqt[row], net.psqt[row], kPsqtWeightScale);
  for (int bucket = 0; bucket < kOutputBuckets; ++bucket)
    function(model.psqt[kRows + bucket], net.output_biases[bucket], kPsqtWeightScale);
}

void SeedHand(Model& model, Color color, PieceType type, int place) {
  const Perspective perspective{kWhite, false};
  const int row = perspective.Row(color, kFlagPlane, static_cast<Square>(HandFlag(type) + place));
  if (model.psqt[row] != 0) return;
  const int files = type == kKing && color == perspective.viewer ? 4 : 8;
  for (int file = 0; file < files; ++file) {
    const int home =
        perspective.Row(color, type, RelativeSquare(color, file, type == kPawn ? 1 : 0));
    const float share = 1.0F / static_cast<float>(files);
    model.psqt[row] += model.psqt[home] * share;
    for (Model::TileRows& tile_rows : model.tiles) {
      for (int i = 0; i < kTileWidth; ++i)
        tile_rows[row].values[i] += tile_rows[home].values[i] * share;
    }
  }
}

}  // namespace

Model::Model(const Net& net) : Model(net.tiles) {
  ForEachWeight(*this, net, [](float& ours, int16_t theirs, float scale) {
    ours = static_cast<float>(theirs) / scale;
  });
}

Model Model::Untrained(int tile_count, uint64_t seed) {
  Model model(tile_count);
  Random random(seed);
  const auto scatter = [&](TileRow& weights, float reach) {
    for (float& value : weights.values)
      value = reach * (static_cast<float>(random.Below(2001)) / 1000 - 1);
  };
  for (int row = 0; row < kRows; ++row) {
    const int plane = row % kRowsPerSide / 64;
    if (plane >= kTypeCount) continue;
    for (TileRows& tile_rows : model.tiles) scatter(tile_rows[row], 0.05F);
    // Each piece is counted from both perspectives.
    const int worth = plane == kKing ? 0 : OrthodoxArmy::PieceValue(static_cast<PieceType>(plane));
    model.psqt[row] = static_cast<float>(row < kRowsPerSide ? worth : -worth) / (2 * kUnit);
  }
  for (TileRows& tile_rows : model.tiles) {
    tile_rows[kBiasRow].values.fill(0.1F);
    // The output buckets start alike, so that they agree on what each neuron is for.
    scatter(tile_rows[kOutputRow], 0.05F);
    scatter(tile_rows[kOutputRow + 1], 0.05F);
    for (int half = 2; half < 2 * kOutputBuckets; ++half)
      tile_rows[kOutputRow + half] = tile_rows[kOutputRow + half % 2];
  }
  return model;
}

Net Model::Quantized() const {
  Model seeded = *this;
  for (Color color : kColors) {
    for (PieceType type : kTypesByRank) {
      for (int place = 0; place < HandFlagWidth(type); ++place)
        SeedHand(seeded, color, type, place);
    }
  }
  Net net(static_cast<int>(tiles.size()));
  ForEachWeight(seeded, net, [](float ours, int16_t& theirs, float scale) {
    theirs = static_cast<int16_t>(std::lround(ours * scale));
  });
  return net;
}

}  // namespace tabiya
