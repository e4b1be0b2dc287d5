// A kind of run in which each record is one job, and records are planned in order, a round at a
// time.
#pragma once

#include "coordinator/planning/jobs.h"
#include "coordinator/planning/run_kind.h"

namespace tabiya {

// How many more records to plan.
struct Round {
  // It keeps the queue small, however large the run is.
  static constexpr int64_t kDefaultSize = 1024;

  int64_t size = 0;
  bool run_ends = false;

  static Round NotYet() { return {}; }
  // The run is over once the records that are planned are done.
  static Round None() { return {.run_ends = true}; }
};

class RoundsKind : public RunKind {
 public:
  bool MayPlan(const db::Run& run) const final { return run.planned < run.ordinals; }
  absl::StatusOr<int64_t> Advance(db::Connection& connection, const db::Run& run) const final;
  absl::Status Rewind(db::Connection& connection, const db::Run& run, int64_t first,
                      v1::Withdrawal& withdrawal) const final;

 protected:
  // If what is planned depends on results, the size of every round.
  virtual int64_t FixedRound(const db::Run& /*run*/) const { return 1; }

  virtual absl::StatusOr<Round> NextRound(db::Connection& /*connection*/,
                                          const db::Run& /*run*/) const {
    return Round{Round::kDefaultSize};
  }

  // The jobs of the records from `first` up to `end`.
  virtual absl::StatusOr<std::vector<db::PlannedJob>> Plan(db::Connection& connection,
                                                           const db::Run& run, int64_t first,
                                                           int64_t end) const = 0;
};

}  // namespace tabiya
