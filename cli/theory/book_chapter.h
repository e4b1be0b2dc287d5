// What a book's own values say of the first entries.
#pragma once

#include "cli/books/named_book.h"
#include "cli/report/document.h"

namespace tabiya::theory {

struct BookChapter {
  std::string summary;  // A sentence or two.
  std::vector<report::Block> blocks;
};

// The book is of Chess+, and has the start position.
absl::StatusOr<BookChapter> FirstEntries(NamedBook& book, const Position& start);

}  // namespace tabiya::theory
