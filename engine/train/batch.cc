#include "engine/train/batch.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "engine/train/lanes.h"

namespace tabiya {
namespace {

// The slope of the engine's score curve, in logits for a unit of output: ln(10) / 400 a centipawn.
constexpr float kLogitsPerUnit = 2.302585F / 400 * Model::kUnit;
// The curve is flat for large leads, so an error in the score itself counts a little too, up to one
// unit. Otherwise a queen ahead would look like a rook.
constexpr float kLeadWeight = 0.01F;
constexpr size_t kPrefetchDistance = 16;

constexpr auto kOtherView = [] {
  std::array<std::array<uint16_t, kRows>, 2> rows{};
  for (int mirror = 0; mirror < 2; ++mirror) {
    for (int row = 0; row < kRows; ++row) rows[mirror][row] = OtherRow(row, mirror != 0);
  }
  return rows;
}();

float Expected(float output) { return 1 / (1 + std::exp(-kLogitsPerUnit * output)); }

}  // namespace

void Batch::Load(const Samples& samples, std::span<const uint32_t> indices) {
  samples_.resize(indices.size());
  size_t rows = 0;
  for (size_t i = 0; i < indices.size(); ++i) {
    if (i + kPrefetchDistance < indices.size())
      __builtin_prefetch(&samples.samples[indices[i + kPrefetchDistance]]);
    samples_[i] = samples.samples[indices[i]];
    rows += samples_[i].row_count;
  }
  rows_.resize(rows + 1);
  rows = 0;
  for (size_t i = 0; i < samples_.size(); ++i) {
    if (i + kPrefetchDistance < samples_.size()) {
      const Sample& later = samples_[i + kPrefetchDistance];
      __builtin_prefetch(samples.rows.data() + later.first_row);
      __builtin_prefetch(samples.rows.data() + later.first_row + later.row_count);
    }
    Sample& sample = samples_[i];
    const std::span<const uint16_t> own =
        std::span(samples.rows).subspan(sample.first_row, sample.row_count);
    const std::array<uint16_t, kRows>& other = kOtherView[sample.mirrors_differ];
    sample.first_row = rows;
    for (uint16_t row : own) rows_[rows++] = {row, other[row]};
  }
}

TABIYA_VECTORISED static void SumStrips(const Model::Strips& weights,
                                        std::span<const std::array<uint16_t, 2>> rows, int head,
                                        std::array<Strip, 2>& sums, float& output) {
  const Lanes zero{};
  Lanes total{};
  for (int view = 0; view < 2; ++view) {
    Lanes sum[kLanesPerStrip];  // NOLINT(*-avoid-c-arrays): std::array would drop the type's
                                // attributes.
#pragma GCC unroll 8
    for (int i = 0; i < kLanesPerStrip; ++i) sum[i] = LanesOf(weights[Model::kBiasStrip])[i];
    for (const auto& pair : rows) {
      const Lanes* row = LanesOf(weights[pair[view]]);
#pragma GCC unroll 8
      for (int i = 0; i < kLanesPerStrip; ++i) sum[i] += row[i];
    }
    const Lanes* head_weights = LanesOf(weights[Model::kHeadStrip + 2 * head + view]);
#pragma GCC unroll 8
    for (int i = 0; i < kLanesPerStrip; ++i) {
      Lanes clipped = sum[i] > zero ? sum[i] : zero;
      clipped = clipped < zero + 1 ? clipped : zero + 1;
      LanesOf(sums[view])[i] = clipped;
      total += clipped * clipped * head_weights[i];
    }
  }
  output = ((total[0] + total[4]) + (total[1] + total[5])) +
           ((total[2] + total[6]) + (total[3] + total[7]));
}

TABIYA_VECTORISED static void SpreadSlope(const Model::Strips& weights,
                                          std::span<const std::array<uint16_t, 2>> rows, int head,
                                          const std::array<Strip, 2>& sums, float slope,
                                          Model::Strips& gradient) {
  const Lanes zero{};
  for (int view = 0; view < 2; ++view) {
    const int head_strip = Model::kHeadStrip + 2 * head + view;
    Lanes by_sum[kLanesPerStrip];  // NOLINT(*-avoid-c-arrays)
#pragma GCC unroll 8
    for (int i = 0; i < kLanesPerStrip; ++i) {
      const Lanes clipped = LanesOf(sums[view])[i];
      LanesOf(gradient[head_strip])[i] += clipped * clipped * slope;
      by_sum[i] =
          (clipped < zero + 1 ? clipped : zero) * LanesOf(weights[head_strip])[i] * (2 * slope);
      LanesOf(gradient[Model::kBiasStrip])[i] += by_sum[i];
    }
    for (const auto& pair : rows) {
      Lanes* row = LanesOf(gradient[pair[view]]);
#pragma GCC unroll 8
      for (int i = 0; i < kLanesPerStrip; ++i) row[i] += by_sum[i];
    }
  }
}

void Batch::ForwardTile(const Model::Strips& weights, Hidden& hidden) const {
  hidden.sums.resize(samples_.size());
  hidden.outputs.resize(samples_.size());
  for (size_t i = 0; i < samples_.size(); ++i)
    SumStrips(weights, RowsOf(samples_[i]), samples_[i].head, hidden.sums[i], hidden.outputs[i]);
}

double Batch::Forward(const Model& model) {
  hidden_.resize(model.tiles.size());
  tbb::parallel_for(size_t{0}, hidden_.size(),
                    [&](size_t tile) { ForwardTile(model.tiles[tile], hidden_[tile]); });
  slopes_.resize(samples_.size());
  double loss = 0;
  for (size_t i = 0; i < samples_.size(); ++i) {
    const Sample& sample = samples_[i];
    float output =
        static_cast<float>(sample.offset) / Model::kUnit + model.direct[kRows + sample.head];
    for (const Hidden& hidden : hidden_) output += hidden.outputs[i];
    for (const auto& [own, other] : RowsOf(sample))
      output += model.direct[own] - model.direct[other];

    const float counted = static_cast<float>(100 - sample.discount) / 100;
    output *= counted;

    const float label = static_cast<float>(sample.label) / Model::kUnit;
    const float target = static_cast<float>(sample.target) / Sample::kFinestWhole;
    const float expected = Expected(output);
    const float range = static_cast<float>(sample.ceiling - sample.floor) / Sample::kWhole;
    const float error =
        static_cast<float>(sample.floor) / Sample::kWhole + range * expected - target;
    float slope = 2 * error * range * expected * (1 - expected) * kLogitsPerUnit;
    if (range == 1) slope += kLeadWeight * std::clamp(output - label, -1.0F, 1.0F);
    slopes_[i] = slope * counted / static_cast<float>(samples_.size());
    loss += error * error;
  }
  return loss;
}

void Batch::Backward(const Model& model, int tile, Model& gradient) const {
  for (size_t i = 0; i < samples_.size(); ++i) {
    SpreadSlope(model.tiles[tile], RowsOf(samples_[i]), samples_[i].head, hidden_[tile].sums[i],
                slopes_[i], gradient.tiles[tile]);
  }
}

void Batch::BackwardDirect(Model& gradient) const {
  for (size_t i = 0; i < samples_.size(); ++i) {
    gradient.direct[kRows + samples_[i].head] += slopes_[i];
    for (const auto& [own, other] : RowsOf(samples_[i])) {
      gradient.direct[own] += slopes_[i];
      gradient.direct[other] -= slopes_[i];
    }
  }
}

}  // namespace tabiya
