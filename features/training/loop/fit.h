// Training one net from stored runs and sample files, and storing it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/client.h"
#include "features/training/loop/reading.h"
#include "features/training/trainer/trainer.h"

namespace tabiya {

struct FitRequest {
  Sampling sampling;
  Split<SampleSet> samples;  // Of sample files, beside those of the runs.
  std::string from;          // A stored net, kShippedNet or kScratchNet.
  RuleSet rule_set;          // Whose shipped net is meant.
  int tiles = 0;             // From scratch.
  TrainingSettings settings;
  int threads = 1;
  // Holds a file for each unfinished fit, named by all that decides it.
  std::filesystem::path checkpoints;
};

struct Fit {
  v1::Net net;
  int64_t positions = 0;
  int64_t held_out_positions = 0;
  double loss = 0;
  double held_out_loss = 0;
  double held_out_loss_before = 0;
};

// Reports each epoch on standard error. Goes on from the last whole epoch of the same request.
absl::StatusOr<Fit> FitNet(const Client& client, const FitRequest& request);

}  // namespace tabiya
