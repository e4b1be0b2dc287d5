// A run from elsewhere on its way in.
#pragma once

#include <functional>

#include "coordinator/extension.h"

namespace tabiya {

// Belongs in a transaction, and returns the new run's id. Without `reuse` its jobs get a scope of
// their own, so that results which nobody here computed never answer another run.
absl::StatusOr<int64_t> LoadRun(db::Connection& connection, const Extensions& extensions,
                                const std::string& owner, bool reuse,
                                const std::function<bool(v1::RunPart&)>& read);

}  // namespace tabiya
