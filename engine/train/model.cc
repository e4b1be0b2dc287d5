#include "engine/train/model.h"

#include <cmath>

#include "engine/board/army.h"

namespace tabiya {
namespace {

constexpr float kRowScale = Net::kFull;
constexpr float kHeadScale = Model::kUnit / Net::kCentipawnsPerUnit;
constexpr float kDirectScale = Model::kUnit * Net::kFine;

// Calls function(the model's weight, the net's, the scale between them) for every weight.
template <typename AnyModel, typename AnyNet, typename Function>
void ForEachWeight(AnyModel& model, AnyNet& net, Function function) {
  const auto each = [&](auto& strip, auto& tile, float scale) {
    for (int i = 0; i < kTileWidth; ++i) function(strip.values[i], tile.values[i], scale);
  };
  for (int tile = 0; tile < net.tiles; ++tile) {
    auto& strips = model.tiles[tile];
    for (int row = 0; row < kRows; ++row)
      each(strips[row], net.rows[row * net.tiles + tile], kRowScale);
    each(strips[Model::kBiasStrip], net.biases[tile], kRowScale);
    for (int half = 0; half < 2 * kHeads; ++half)
      each(strips[Model::kHeadStrip + half], net.heads[half * net.tiles + tile], kHeadScale);
  }
  for (int row = 0; row < kRows; ++row) function(model.direct[row], net.direct[row], kDirectScale);
  for (int head = 0; head < kHeads; ++head)
    function(model.direct[kRows + head], net.head_biases[head], kDirectScale);
}

void SeedHand(Model& model, Color color, PieceType type, int place) {
  const View view{kWhite, false};
  const int row = view.Row(color, kFlagPlane, static_cast<Square>(HandFlag(type) + place));
  if (model.direct[row] != 0) return;
  const int files = type == kKing && color == view.viewer ? 4 : 8;
  for (int file = 0; file < files; ++file) {
    const int home = view.Row(color, type, RelativeSquare(color, file, type == kPawn ? 1 : 0));
    const float share = 1.0F / static_cast<float>(files);
    model.direct[row] += model.direct[home] * share;
    for (Model::Strips& strips : model.tiles) {
      for (int i = 0; i < kTileWidth; ++i) strips[row].values[i] += strips[home].values[i] * share;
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
  const auto scatter = [&](Strip& strip, float reach) {
    for (float& value : strip.values)
      value = reach * (static_cast<float>(random.Below(2001)) / 1000 - 1);
  };
  for (int row = 0; row < kRows; ++row) {
    const int plane = row % kRowsPerSide / 64;
    if (plane >= kTypeCount) continue;
    for (Strips& strips : model.tiles) scatter(strips[row], 0.05F);
    // Each man is counted from both views.
    const int worth = plane == kKing ? 0 : OrthodoxArmy::Worth(static_cast<PieceType>(plane));
    model.direct[row] = static_cast<float>(row < kRowsPerSide ? worth : -worth) / (2 * kUnit);
  }
  for (Strips& strips : model.tiles) {
    strips[kBiasStrip].values.fill(0.1F);
    // The heads start alike, so that they agree on what each neuron is for.
    scatter(strips[kHeadStrip], 0.05F);
    scatter(strips[kHeadStrip + 1], 0.05F);
    for (int half = 2; half < 2 * kHeads; ++half)
      strips[kHeadStrip + half] = strips[kHeadStrip + half % 2];
  }
  return model;
}

Net Model::Rounded() const {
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
