// One batch of samples through a model, and its errors back. The tiles run on TBB.
#pragma once

#include <span>
#include <vector>

#include "engine/train/model.h"
#include "engine/train/samples.h"

namespace tabiya {

class Batch {
 public:
  // Takes the samples at `indices`.
  void Load(const Samples& samples, std::span<const uint32_t> indices);

  // Returns the summed squared error in expected score.
  double Forward(const Model& model);
  // After Forward: adds to the gradient of the mean loss, for one tile or for the direct weights.
  void Backward(const Model& model, int tile, Model& gradient) const;
  void BackwardDirect(Model& gradient) const;

 private:
  // The rows of an input from the side to move's view, and from its opponent's.
  using RowPair = std::array<uint16_t, 2>;
  struct Hidden {
    std::vector<std::array<Strip, 2>> sums;
    std::vector<float> outputs;
  };

  std::span<const RowPair> RowsOf(const Sample& sample) const {
    return {&rows_[sample.first_row], sample.row_count};
  }
  void ForwardTile(const Model::Strips& weights, Hidden& hidden) const;

  std::vector<Sample> samples_;  // Their rows are in rows_.
  std::vector<RowPair> rows_;
  std::vector<Hidden> hidden_;  // By tile.
  std::vector<float> slopes_;   // Of the mean loss, by each sample's output.
};

}  // namespace tabiya
