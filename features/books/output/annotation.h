// What there is to say of a user's game: where it left the book, its mistakes and the better steps.
#pragma once

#include <span>

#include "features/books/command/named_book.h"
#include "features/books/output/annotated_pgn.h"

namespace tabiya {

// The book's pages for the positions of a game, from its start to some way past the last that the
// book has.
absl::StatusOr<std::vector<v1::BookPage>> PagesOf(NamedBook& book, const Position& game);

// One for each step. `searches` are the best lines from each position of the game, its last
// included.
absl::StatusOr<std::vector<Remarks>> RemarksOn(const Position& game,
                                               std::span<const v1::Line> searches,
                                               std::span<const v1::BookPage> pages);

}  // namespace tabiya
