// A value that may rest on results which are still to come.
#pragma once

#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "base/status.h"

namespace tabiya {

struct NotYet {};

// Why there is no value: an error or, if that is OK, not yet.
struct Unready {
  absl::Status error;
};

// The value of a function that has none but to be finished.
struct Done {};

// A value, not yet, or an error.
template <typename T = Done>
class [[nodiscard]] Eventual {
 public:
  // NOLINTBEGIN(google-explicit-constructor): a function returns any of these as it is.
  Eventual(T value) : value_(std::move(value)) {}
  Eventual(NotYet /*tag*/) {}
  Eventual(Unready unready) : error_(std::move(unready.error)) {}
  // The status must be an error.
  Eventual(absl::Status error) : error_(absl::StatusOr<Done>(std::move(error)).status()) {}
  // NOLINTEND(google-explicit-constructor)

  bool ready() const { return value_.has_value(); }
  bool not_yet() const { return !ready() && error_.ok(); }
  // OK unless there is an error.
  const absl::Status& status() const { return error_; }
  Unready unready() const { return {error_}; }

  const T& operator*() const& { return value_.value(); }
  T&& operator*() && { return std::move(value_).value(); }
  const T* operator->() const { return &value_.value(); }

  // From now on this is ready only if `other` is too. The first error stands.
  template <typename U>
  void Join(const Eventual<U>& other) {
    if (other.ready()) return;
    value_.reset();
    error_.Update(other.status());
  }

 private:
  std::optional<T> value_;
  absl::Status error_;
};

// Both return from the function unless the Eventual is ready.
#define TABIYA_AWAIT(expression)                                            \
  do {                                                                      \
    if (const auto& tabiya_awaited = (expression); !tabiya_awaited.ready()) \
      return tabiya_awaited.unready();                                      \
  } while (false)

#define TABIYA_AWAIT_VIA(holder, target, expression) \
  auto holder = (expression);                        \
  if (!holder.ready()) return holder.unready();      \
  target = *std::move(holder)

#define TABIYA_ASSIGN_OR_AWAIT(target, expression) \
  TABIYA_AWAIT_VIA(TABIYA_JOIN(tabiya_awaited_, __LINE__), target, expression)

}  // namespace tabiya
