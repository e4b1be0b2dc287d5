// Abseil's statuses in tests.
#pragma once

#include <stdexcept>

#include "absl/status/statusor.h"

namespace tabiya {

// Both throw on an error, which fails the test with its message.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

template <typename T>
T Must(absl::StatusOr<T> value) {
  Must(value.status());
  return *std::move(value);
}

}  // namespace tabiya
