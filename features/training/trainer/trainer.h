// Fits a model to samples, by Adam with decoupled weight decay (AdamW). The result depends on the
// samples, the start and the settings, and neither on the threads nor on whether it was
// interrupted.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "features/training/trainer/batch.h"
#include "features/training/trainer/sample_file.h"

namespace tabiya {

struct TrainingSettings {
  int epochs = 10;
  // The learning rate. It warms up to this over the first steps, then decays linearly to zero.
  float rate = 0.001F;
  float decay = 0.02F;
  // The share of the rate and the decay for the weights that a variant has in common with chess.
  float board_share = 1;
  uint64_t seed = 0;
  // How many blocks of samples are in memory at once.
  size_t window = 512;
};

// Works in the caller's TBB arena.
class Trainer {
 public:
  // The samples must outlive it.
  Trainer(const SampleSet& samples, Model start, const TrainingSettings& settings);

  int epochs_done() const { return epochs_done_; }
  const Model& model() const { return model_; }

  // One pass over the samples in a new order: their blocks are shuffled, and then the samples
  // within each window of blocks. Returns their mean loss on the way.
  absl::StatusOr<double> RunEpoch();
  // The mean squared error in expected score.
  absl::StatusOr<double> Loss(const SampleSet& samples);

  // All that is needed to go on, given the same samples, start and settings.
  std::string Checkpoint() const;
  absl::Status Restore(absl::string_view checkpoint);

 private:
  // `done` is the share of the whole training that lies behind.
  void TakeStep(double done);

  const SampleSet& samples_;
  const TrainingSettings settings_;
  std::vector<int> used_rows_;  // Weights of inputs that never occur are left as they are.
  Model model_;
  Model gradient_;
  Model first_moment_;   // Adam's moving average of the gradient,
  Model second_moment_;  // and of its square.
  Batch batch_;
  int epochs_done_ = 0;
  int64_t steps_taken_ = 0;
};

}  // namespace tabiya
