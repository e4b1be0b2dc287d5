// One turn of a book's run: take in the oldest round that is out, and plan the next.
#pragma once

#include "coordinator/planning/run_kind.h"
#include "features/books/store/books.h"
#include "features/books/store/nodes.h"

namespace tabiya {

// As RunKind::Advance.
absl::StatusOr<int64_t> AdvanceBook(db::Connection& connection, const db::Run& run, db::Book book);

}  // namespace tabiya
