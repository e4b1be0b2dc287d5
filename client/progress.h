// One line on standard error that shows how a run is going, if that is a terminal.
#pragma once

#include <deque>

#include "absl/time/time.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

class Progress {
 public:
  explicit Progress(const v1::Run& run);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();  // Clears the line.

  void Show(const v1::Run& run);

 private:
  struct Sample {
    absl::Time time;
    int64_t done;
    double progress;
  };

  const bool on_terminal_;
  std::deque<Sample> samples_;  // The rate is taken over the last minute or so.
};

}  // namespace tabiya
