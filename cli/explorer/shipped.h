// Fills a new database with something to look at.
#pragma once

#include "cli/client.h"

namespace tabiya::explorer {

// Stores the Chess+ book, unless the caller has a book of its name, and queues the fair proposals.
// A verdict is never taken on trust, so they are judged here: roughly at first, and then in full.
absl::Status LoadShipped(const Client& client);

}  // namespace tabiya::explorer
