// One turn of a book's run: take in the oldest round that is out, and plan the next.
#pragma once

#include "coordinator/campaigns/campaign.h"
#include "db/book_nodes.h"
#include "db/books.h"

namespace tabiya {

// As Campaign::Advance.
absl::StatusOr<int64_t> AdvanceBook(db::Connection& connection, const db::Run& run, db::Book book);

}  // namespace tabiya
