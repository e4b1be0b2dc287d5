// Records that take many jobs, and their answers. Whatever writes belongs in a transaction that has
// locked the run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

// Opens the record `ordinal`, which must be the run's next.
absl::Status OpenInquiry(Connection& connection, int64_t run, int64_t ordinal);

// The first of the open records that wait for no job of their own.
absl::StatusOr<std::vector<int64_t>> IdleInquiries(Connection& connection, int64_t run,
                                                   int64_t limit);

struct Answer {
  Bytes message;
  int64_t counts = 1;  // Towards the run's total, which a refused record is not among.
  std::string error;   // Set if it failed.
};

absl::Status CloseInquiry(Connection& connection, int64_t run, int64_t ordinal,
                          const Answer& answer);

absl::Status ReopenFailedInquiries(Connection& connection, int64_t run);

absl::StatusOr<bool> HasOpenInquiries(Connection& connection, int64_t run, int64_t first,
                                      int64_t end);

struct ClosedInquiry {
  int64_t ordinal = 0;
  std::string answer;
  int64_t counts = 0;
};

// The closed records from `first` up to `end`, in order.
absl::StatusOr<std::vector<ClosedInquiry>> ReadAnswers(Connection& connection, int64_t run,
                                                       int64_t first, int64_t end);

// Names a state from which planning goes on. One with no name is the record's own, and goes when
// the record is closed. The others serve all the records from `ordinal` on.
struct CheckpointKey {
  int64_t ordinal = 0;
  std::string name;

  auto operator<=>(const CheckpointKey&) const = default;
};

absl::StatusOr<std::optional<std::string>> FindCheckpoint(Connection& connection, int64_t run,
                                                          const CheckpointKey& key);
absl::Status SaveCheckpoint(Connection& connection, int64_t run, const CheckpointKey& key,
                            const std::string& state);

}  // namespace tabiya::db
