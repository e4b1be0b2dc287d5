// What a book offers in a position, turned the way that the position stands.
#pragma once

#include "engine/book/graph.h"

namespace tabiya::book {

struct Choice {
  std::string step;
  std::string image;  // Its mirror image, if the position is symmetric and that is another step.
  Score score = 0;
  const Edge* edge = nullptr;  // Null for the best step outside the book.
  bool mirrored = false;       // What follows the step is the mirror image of the book's form.
};

// Best first. Of a step and its image, the one on the kingside stands for both.
std::vector<Choice> ChoicesAt(const Node& node, const CanonicalForm& form);

struct MainLine {
  std::string steps;
  int source = kByTheRules;        // Of the search at its end, which gave the value.
  std::optional<Chances> chances;  // Of that search.
};

// Best play from each choice on, through the book and into the search at its end.
absl::StatusOr<std::vector<MainLine>> MainLinesOf(Graph& graph, const Node& node,
                                                  const std::vector<Choice>& choices);

}  // namespace tabiya::book
