// What a book says of a position, as messages. The book may be stored or read from a file.
#pragma once

#include "engine/book/graph.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

// The value, with no steps, of one of the node's edges or, with none, of its step out of book. Its
// chances are those of the engine that found it. `position` is the node's, either way round.
absl::StatusOr<v1::Line> ValueOf(book::Graph& graph, const book::Node& node,
                                 const Position& position, const book::Edge* edge);
v1::BookGames ToMessage(const book::Header& header, const book::Games& games);

absl::StatusOr<v1::BookInfo> InfoOf(const std::string& name, book::Graph& graph);
// The position that a request names, with the steps that led to it.
absl::StatusOr<Position> PositionAsked(const book::Header& header, const std::string& fen,
                                       const std::string& steps);
absl::StatusOr<v1::BookPage> PageOf(book::Graph& graph, const v1::ShowBookRequest& request);

}  // namespace tabiya
