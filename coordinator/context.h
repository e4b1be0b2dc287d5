// What the methods of a coordinator share. It outlives them.
#pragma once

#include "coordinator/access/gate.h"
#include "coordinator/extension.h"
#include "coordinator/operation/metrics.h"
#include "coordinator/options.h"
#include "db/changes.h"
#include "db/database.h"

namespace tabiya {

class Scheduler;

struct ServiceContext {
  db::Database& database;
  const CoordinatorOptions& options;
  const Extensions& extensions;
  db::Changes& changes;
  Scheduler& scheduler;
  Gate& gate;
  Metrics& metrics;
};

}  // namespace tabiya
