#include "engine/train/trainer.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "engine/status.h"
#include "engine/train/lanes.h"

namespace tabiya {
namespace {

constexpr size_t kBatchSize = 2048;
constexpr int64_t kMostRisingSteps = 200;
constexpr float kFamilyShare = 0.5F;  // Of the rate.
constexpr float kMeanMemory = 0.9F;
constexpr float kSquareMemory = 0.999F;
// Keeps a weight with a tiny gradient from taking a full step, and the averages clear of the
// subnormal numbers, which are slow.
constexpr float kLeastSpread = 1e-8F;
constexpr float kLeastSlope = 1e-15F;

struct Stride {
  float rate;   // With Adam's corrections for its first steps.
  float kept;   // The share of each weight that decay leaves.
  float limit;  // Of the weights.
};

// Moves weights against their gradient, and clears it.
TABIYA_VECTORISED void Descend(float* __restrict weights, float* __restrict gradient,
                               float* __restrict mean, float* __restrict square, int count,
                               Stride stride) {
  for (int i = 0; i < count; ++i) {
    const float slope = gradient[i] + kLeastSlope;
    gradient[i] = 0;
    mean[i] = kMeanMemory * mean[i] + (1 - kMeanMemory) * slope;
    square[i] = kSquareMemory * square[i] + (1 - kSquareMemory) * slope * slope;
    const float moved =
        weights[i] * stride.kept - stride.rate * mean[i] / (std::sqrt(square[i]) + kLeastSpread);
    const float capped = moved < stride.limit ? moved : stride.limit;
    weights[i] = capped > -stride.limit ? capped : -stride.limit;
  }
}

// Strips that are likely to want the same change: a type of man anywhere, on one rank or on one
// file, and the heads' halves. What is learnt of one member thus carries over to the rarer ones.
const std::vector<std::vector<int>>& Families() {
  static const auto kFamilies = [] {
    std::vector<std::vector<int>> families;
    const auto add = [&](int first, int count, int stride) {
      std::vector<int>& members = families.emplace_back();
      for (int i = 0; i < count; ++i) members.push_back(first + i * stride);
    };
    for (int side : {0, 1}) {
      add(Model::kHeadStrip + side, kHeads, 2);
      for (int type = 0; type < kTypeCount; ++type) {
        const int plane = side * kRowsPerSide + type * 64;
        add(plane, 64, 1);
        for (int line = 0; line < 8; ++line) {
          add(plane + 8 * line, 8, 1);
          add(plane + line, 8, 8);
        }
      }
    }
    return families;
  }();
  return kFamilies;
}

TABIYA_VECTORISED void Add(const Strip& part, Strip& sum) {
  for (int i = 0; i < kLanesPerStrip; ++i) LanesOf(sum)[i] += LanesOf(part)[i];
}

std::vector<uint32_t> Indices(const Samples& samples) {
  std::vector<uint32_t> indices(samples.samples.size());
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::span<const uint32_t> BatchOf(const std::vector<uint32_t>& indices, size_t first) {
  return std::span(indices).subspan(first, std::min(kBatchSize, indices.size() - first));
}

// Calls function(bytes) for each part of a checkpoint.
template <typename Count, typename AnyModel, typename Function>
void ForEachPart(Count& epochs, std::initializer_list<AnyModel*> models, Function function) {
  function(std::span(&epochs, 1));
  for (AnyModel* model : models) {
    function(std::span(model->tiles));
    function(std::span(model->direct));
  }
}

}  // namespace

Trainer::Trainer(const Samples& samples, Model start, const TrainingSettings& settings)
    : samples_(samples),
      settings_(settings),
      model_(std::move(start)),
      gradient_(static_cast<int>(model_.tiles.size())),
      mean_(gradient_),
      square_(gradient_) {
  std::array<bool, kRows> seen{};
  for (uint16_t row : samples.rows) seen[row] = true;
  for (int strip = 0; strip < Model::kFamilyStrip; ++strip) {
    if (strip >= kRows || seen[strip] || seen[OtherRow(strip, false)] ||
        seen[OtherRow(strip, true)])
      used_strips_.push_back(strip);
  }
}

double Trainer::RunEpoch() {
  std::vector<uint32_t> order = Indices(samples_);
  Random random(Combine(settings_.seed, epochs_done_));
  for (size_t left = order.size(); left > 1; --left)
    std::swap(order[left - 1], order[random.Below(left)]);
  const auto batches = static_cast<int64_t>((order.size() + kBatchSize - 1) / kBatchSize);
  double loss = 0;
  for (int64_t index = 0; index < batches; ++index) {
    batch_.Load(samples_, BatchOf(order, index * kBatchSize));
    loss += batch_.Forward(model_);
    TakeStep(epochs_done_ * batches + index + 1, settings_.epochs * batches);
  }
  ++epochs_done_;
  return loss / static_cast<double>(order.size());
}

void Trainer::TakeStep(int64_t step, int64_t steps) {
  const auto taken = static_cast<double>(step);
  const auto rising = static_cast<double>(std::min(kMostRisingSteps, steps / 10 + 1));
  const double rate = settings_.rate * std::min(taken / rising, 1.0) *
                      (1 - (taken - 1) / static_cast<double>(steps));
  const double correction =
      std::sqrt(1 - std::pow(kSquareMemory, taken)) / (1 - std::pow(kMeanMemory, taken));
  const auto stride = [&](int strip, float decay, float limit) {
    const bool own = strip < kRows && strip % kRowsPerSide / 64 >= kTypeCount;
    const double share = own ? 1 : settings_.board_share;
    return Stride{static_cast<float>(share * rate * correction),
                  static_cast<float>(1 - share * rate * decay), limit};
  };
  const Stride family_stride{stride(Model::kFamilyStrip, 0, 0).rate * kFamilyShare, 1, 1};
  const int tiles = static_cast<int>(model_.tiles.size());
  tbb::parallel_for(0, tiles, [&](int tile) {
    batch_.Backward(model_, tile, gradient_);
    for (int family = 0; family < Model::kFamilies; ++family) {
      const int strip = Model::kFamilyStrip + family;
      const auto of = [&](Model& model) { return model.tiles[tile][strip].values.data(); };
      for (int member : Families()[family])
        Add(gradient_.tiles[tile][member], gradient_.tiles[tile][strip]);
      Strip change;
      Descend(change.values.data(), of(gradient_), of(mean_), of(square_), kTileWidth,
              family_stride);
      for (int member : Families()[family]) Add(change, model_.tiles[tile][member]);
    }
    for (int strip : used_strips_) {
      const auto of = [&](Model& model) { return model.tiles[tile][strip].values.data(); };
      Descend(
          of(model_), of(gradient_), of(mean_), of(square_), kTileWidth,
          stride(strip, settings_.decay,
                 strip < Model::kHeadStrip ? Model::kLargestRowWeight : Model::kLargestHeadWeight));
    }
  });
  batch_.BackwardDirect(gradient_);
  for (int index : used_strips_) {
    if (index >= kRows + kHeads) break;
    Descend(&model_.direct[index], &gradient_.direct[index], &mean_.direct[index],
            &square_.direct[index], 1, stride(index, 0, Model::kLargestDirectWeight));
  }
}

double Trainer::Loss(const Samples& samples) {
  const std::vector<uint32_t> order = Indices(samples);
  double loss = 0;
  for (size_t first = 0; first < order.size(); first += kBatchSize) {
    batch_.Load(samples, BatchOf(order, first));
    loss += batch_.Forward(model_);
  }
  return loss / static_cast<double>(order.size());
}

std::string Trainer::Checkpoint() const {
  std::string bytes;
  ForEachPart(epochs_done_, {&model_, &mean_, &square_}, [&](auto part) {
    bytes.append(reinterpret_cast<const char*>(part.data()), part.size_bytes());
  });
  return bytes;
}

absl::Status Trainer::Restore(absl::string_view checkpoint) {
  if (checkpoint.size() != Checkpoint().size()) return Invalid("the checkpoint is damaged");
  ForEachPart(epochs_done_, {&model_, &mean_, &square_}, [&](auto part) {
    std::memcpy(part.data(), checkpoint.data(), part.size_bytes());
    checkpoint.remove_prefix(part.size_bytes());
  });
  return absl::OkStatus();
}

}  // namespace tabiya
