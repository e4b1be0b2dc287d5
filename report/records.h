// Prints a run's records as they arrive.
#pragma once

#include "absl/status/status.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

class RecordPrinter {
 public:
  virtual ~RecordPrinter() = default;
  virtual absl::Status Print(const v1::ExportResponse& records) = 0;
  virtual void Finish() {}
};

}  // namespace tabiya
