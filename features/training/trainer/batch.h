// The forward and backward passes over one batch of samples. The tiles run on TBB.
#pragma once

#include <span>
#include <vector>

#include "features/training/trainer/model.h"
#include "features/training/trainer/samples.h"

namespace tabiya {

class Batch {
 public:
  // Takes the samples at `indices`.
  void Load(const Samples& samples, std::span<const uint32_t> indices);

  // Returns the summed squared error in expected score.
  double Forward(const Model& model);
  // After Forward: adds to the gradient of the mean loss, for one tile or for the PSQT weights.
  void Backward(const Model& model, int tile, Model& gradient) const;
  void BackwardPsqt(Model& gradient) const;

 private:
  // The rows of an input from the side to move's perspective, and from its opponent's.
  using RowPair = std::array<uint16_t, 2>;
  struct Hidden {
    std::vector<std::array<TileRow, 2>> sums;
    std::vector<float> outputs;
  };

  std::span<const RowPair> RowsOf(const Sample& sample) const {
    return {&rows_[sample.first_row], sample.row_count};
  }
  void ForwardTile(const Model::TileRows& weights, Hidden& hidden) const;

  std::vector<Sample> samples_;  // Their rows are in rows_.
  std::vector<RowPair> rows_;
  std::vector<Hidden> hidden_;           // By tile.
  std::vector<float> output_gradients_;  // Of the mean loss, by each sample's output.
};

}  // namespace tabiya
