// A run on its way out, whole.
#pragma once

#include <functional>

#include "coordinator/extension.h"
#include "db/database.h"

namespace tabiya {

// Stops when `write` fails. A search that left out some steps is not sent, since its job cannot be
// told from what is stored; the answers that rest on it are.
absl::Status DumpRun(db::Database& database, const Extensions& extensions, const db::Run& run,
                     const std::function<bool(const v1::RunPart&)>& write);

}  // namespace tabiya
