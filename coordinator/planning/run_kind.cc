#include "coordinator/planning/run_kind.h"

#include "base/status.h"
#include "db/queue.h"

namespace tabiya {

absl::Status RunKind::Retry(db::Connection& connection, const db::Run& run) const {
  TABIYA_RETURN_IF_ERROR(db::RetryJobs(connection, run.id));
  return db::ReopenRun(connection, run.id);
}

v1::RunSpec SpecOf(const db::Run& run) {
  v1::RunSpec spec;
  spec.ParseFromString(run.spec);
  return spec;
}

absl::Status SizeByPositions(int64_t positions, db::Run& run) {
  if (positions == 0) return Invalid("the input holds no positions");
  run.ordinals = positions;
  run.total = positions - run.refused;
  return absl::OkStatus();
}

}  // namespace tabiya
