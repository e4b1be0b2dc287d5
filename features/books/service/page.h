// What a book says of a position, as messages. The book may be stored or read from a file.
#pragma once

#include "engine/book/graph.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

// With no steps. `position` gives the calibration.
v1::Line LineOf(const Position& position, Score white_score);
v1::BookGames ToMessage(const book::Header& header, const book::Games& games);

absl::StatusOr<v1::BookInfo> InfoOf(const std::string& name, book::Graph& graph);
absl::StatusOr<v1::BookPage> PageOf(book::Graph& graph, const v1::ShowBookRequest& request);

}  // namespace tabiya
