// How often each step of a position is likely to be played, by a model of two kinds of player.
// docs/books.md states it.
#pragma once

#include "engine/book/node.h"

namespace tabiya::book {

// A figure for those who look for the best step, and one for those who set up as they know from
// chess.
struct ByPlayers {
  double careful = 0;
  double casual = 0;

  double Mean() const { return (careful + casual) / 2; }
  ByPlayers operator*(ByPlayers other) const {
    return {careful * other.careful, casual * other.casual};
  }
  void operator+=(ByPlayers other) {
    careful += other.careful;
    casual += other.casual;
  }
};

struct Share {
  Step step = Step::None();
  bool is_best_outside = false;
  const Edge* edge = nullptr;
  ByPlayers of;
};

// The likeliest first. `position` is the node's canonical form; if that is symmetric, a step stands
// for its mirror image too. Every edge is there, and the best step outside.
std::vector<Share> SharesAt(const Node& node, const Position& position);

}  // namespace tabiya::book
