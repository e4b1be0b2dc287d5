// A user's game as PGN, with where it left the book, its mistakes and the better steps.
#pragma once

#include <span>

#include "engine/notation/pgn_writer.h"
#include "features/books/command/named_book.h"

namespace tabiya {

// The book's pages for the positions of a game, from its start to some way past the last that the
// book has.
absl::StatusOr<std::vector<v1::BookPage>> PagesOf(NamedBook& book, const Position& game);

// `searches` are the best lines from each position of the game, its last included.
absl::StatusOr<PgnRecord> Annotated(const Position& game, const PgnGame& written,
                                    std::span<const v1::Line> searches,
                                    std::span<const v1::BookPage> pages);

}  // namespace tabiya
