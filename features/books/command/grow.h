// What `book refresh` does, for other commands.
#pragma once

#include "client/follow.h"

namespace tabiya {

// Searches the whole book again, and plays no games.
absl::StatusOr<Exit> RefreshBook(const Where& where, const std::string& name, uint64_t nodes,
                                 const RunFlags& run);

}  // namespace tabiya
