// Books and their positions on standard output. A format is table, json or csv.
#pragma once

#include "engine/book/graph.h"
#include "report/searches.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

void PrintBooks(const std::vector<v1::BookInfo>& books, const std::string& format);

// `position` is the page's, as the user gave it.
absl::Status PrintBookPage(const v1::BookPage& page, const Position& position,
                           const std::string& format);

// A whole book: in json an object for each position, in csv a row for each step.
void PrintBookGraph(const book::Graph& graph, const std::string& format);

// "100,000 nodes of tabiya-s4-..."
std::string SourceText(const v1::BookSource& source);
// "54.2%", which is White's.
std::string ValueText(const v1::Line& line);
// "56% (44% to 68%) of 64"
std::string GamesText(const v1::BookGames& games);

}  // namespace tabiya
