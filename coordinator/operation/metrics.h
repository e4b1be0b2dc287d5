// What a coordinator counts, in Prometheus's text format.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "tabiya/v1/cluster.pb.h"

namespace tabiya {

// Any thread may use it.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void CountCall(const char* method, absl::StatusCode code, absl::Duration took);
  void CountResults(const std::string& verdict, int64_t results);
  void CountExpiries(int64_t jobs);

  std::string Text(const v1::ClusterStatus& cluster) const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace tabiya
