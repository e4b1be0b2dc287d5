// Growth along practice games, in which the book meets an engine. A game goes on by one of the
// partner's steps at a time, so it always meets the book as it then stands.
#pragma once

#include "features/books/plan/task.h"

namespace tabiya::book {

// The partner's, in centipawns.
inline constexpr Score kSparringDiversity = 10;

// The step that the partner took at a node.
struct Reply {
  NodeId node = 0;
  std::string step;
};

struct Sparring {
  std::vector<Reply> replies;  // Of the games that go on.
  size_t new_games = 0;
  uint64_t seed = 0;
  uint64_t nodes = 0;  // A position that games reach is searched again if it has had fewer.
};

// Plays each game on until it needs the partner, or a step that has no edge. That step is added,
// and the game is over. The book has its repertoire's side, or each side in turn.
absl::Status AddSparring(Graph& graph, NodeId start, const Sparring& sparring, RoundOfTasks& round);

}  // namespace tabiya::book
