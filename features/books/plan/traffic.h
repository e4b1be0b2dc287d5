// How many games reach each position of a book, when one side keeps to a repertoire and the other
// plays each step by its share. Games that come by different orders add up. The repertoire is
// chosen on the way, the busiest positions first.
#pragma once

#include <map>

#include "engine/book/graph.h"
#include "features/books/plan/shares.h"

namespace tabiya::book {

// Fewer games than this share are as good as none.
inline constexpr double kNoTraffic = 1e-9;

class Traffic {
 public:
  struct Stop {
    ByPlayers games;
    // Of the opponent.
    std::vector<Share> shares;
    // Of the repertoire's side: its step, which with no edge is the best outside the book.
    const Edge* choice = nullptr;
    // Of that side too: a step that should get an edge, since it may be the better choice.
    std::string to_try;
  };

  // All games begin at `start`, which the graph has at hand.
  Traffic(Graph& graph, Color side, NodeId start);

  void AddGames(NodeId id, double share) { waiting_[id] += {share, share}; }
  // Sends on all games that wait at a position in a share of `least` or more, a power of two. A
  // position keeps the choice that it got, so a longer repertoire only adds to a shorter one.
  absl::Status SpreadDownTo(double least);

  Color side() const { return side_; }
  const std::map<NodeId, Stop>& stops() const { return stops_; }

 private:
  absl::Status SendOn(const std::vector<NodeId>& wave);
  bool IsGoodEnough(const Node& node, const Edge& edge) const;
  void Choose(const Node& node, double games, Stop& stop);

  Graph& graph_;
  const Color side_;
  const Score at_start_;
  double spread_ = 1;
  std::map<NodeId, ByPlayers> waiting_;
  std::map<NodeId, Stop> stops_;
  // By where the side's own pieces stand: the share of games in which it takes each step.
  std::unordered_map<uint64_t, std::map<std::string, double>> system_;
};

}  // namespace tabiya::book
