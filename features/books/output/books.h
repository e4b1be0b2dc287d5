// Books, their positions and their lines on standard output. A format is table, json or csv.
#pragma once

#include "engine/book/graph.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

void PrintBooks(const std::vector<v1::BookInfo>& books, const std::string& format);

// `position` is the page's, as the user gave it.
absl::Status PrintBookPage(const v1::BookPage& page, const Position& position,
                           const std::string& format);

// A whole book: in json an object for each position, in csv a row for each step.
void PrintBookGraph(book::Graph& graph, const std::string& format);

// The most important lines of a whole book, from a position that it has, as one game with
// variations. Each position is gone into once, by its most important line.
absl::Status PrintBookPgn(const std::string& name, book::Graph& graph, const Position& start,
                          size_t positions);

// As one game with variations, whose main line is the likeliest.
absl::Status PrintRepertoire(const v1::Repertoire& repertoire, Color side);

struct StartFilter {
  size_t count = 0;
  size_t least_turns = 0;
  double margin = 0;          // Of the expected score, around a half.
  size_t least_distance = 0;  // In squares, between any two.
};

// EPD. None of the positions is on the line to another.
absl::Status PrintBookStarts(book::Graph& graph, const Position& start, const StartFilter& filter);

// "100,000 nodes of tabiya-s4-..."
std::string SourceText(const v1::BookSource& source);
std::vector<std::string> SourceTexts(const v1::BookInfo& book);
// "54.2%", which is White's.
std::string ValueText(const v1::Line& line);
// "56% (44% to 68%) of 64"
std::string GamesText(const v1::BookGames& games);

}  // namespace tabiya
