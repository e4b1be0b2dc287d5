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
  int64_t counts = 1;    // Towards the run's total, which a refused record is not among.
  std::string error;     // Set if it failed.
  std::string twin_fen;  // Set if it is a judgement for the list of proposals.
};

absl::Status CloseInquiry(Connection& connection, int64_t run, int64_t ordinal,
                          const Answer& answer);

absl::Status ReopenFailedInquiries(Connection& connection, int64_t run);

// Of the closed records from `first` up to `end`, in order.
absl::StatusOr<std::vector<std::string>> ReadAnswers(Connection& connection, int64_t run,
                                                     int64_t first, int64_t end);

}  // namespace tabiya::db
