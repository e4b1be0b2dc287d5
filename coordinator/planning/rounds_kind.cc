#include "coordinator/planning/rounds_kind.h"

#include "base/status.h"
#include "db/rewinding.h"

namespace tabiya {

absl::StatusOr<int64_t> RoundsKind::Advance(db::Connection& connection, const db::Run& run) const {
  TABIYA_ASSIGN_OR_RETURN(const Round round, NextRound(connection, run));
  if (round.run_ends) {
    TABIYA_RETURN_IF_ERROR(db::EndPlanning(connection, run.id));
    return 1;
  }
  if (round.size == 0) return 0;
  const int64_t end = std::min(run.planned + round.size, run.ordinals);
  TABIYA_ASSIGN_OR_RETURN(const auto jobs, Plan(connection, run, run.planned, end));
  TABIYA_RETURN_IF_ERROR(db::Enqueue(connection, run.id, jobs, end));
  return end - run.planned;
}

absl::Status RoundsKind::Rewind(db::Connection& connection, const db::Run& run, int64_t first,
                                v1::Withdrawal& /*withdrawal*/) const {
  return db::RewindRecords(connection, run, first, FixedRound(run));
}

}  // namespace tabiya
