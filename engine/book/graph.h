// A book, or as much of one as has been read from its store. Its values are a minimax over the
// whole graph, in which play that goes round a cycle for ever is a draw.
#pragma once

#include <set>
#include <span>
#include <unordered_map>

#include "engine/book/canonical_form.h"
#include "engine/book/node.h"

namespace tabiya::book {

inline constexpr int32_t kMaxPositions = 2'000'000;
inline constexpr size_t kMaxSources = 1000;

struct Header {
  RuleSet rule_set;
  std::string fen;  // The root, as it was given.
  std::vector<Source> sources;
  int32_t positions = 0;
  Aim aim;  // The one that the costs are for.

  // The source's index, which may be a new one.
  int InternSource(const Source& source);
};

class Store {
 public:
  virtual ~Store() = default;

  // Both give the nodes in any order, and leave out those that do not exist.
  virtual absl::StatusOr<std::vector<Node>> Read(const std::vector<NodeId>& ids) = 0;
  virtual absl::StatusOr<std::vector<Node>> Find(const std::vector<uint64_t>& keys) = 0;
};

// Threads may share one that is const.
class Graph {
 public:
  // With no store, the graph is the whole book.
  explicit Graph(Header header, Store* store = nullptr)
      : header_(std::move(header)), store_(store) {}
  // A whole book, of nodes that are in order and whose fields agree.
  Graph(Header header, std::vector<Node> nodes);

  const Header& header() const { return header_; }
  Header& header() { return header_; }

  // Each asks the store once, for what is not yet at hand.
  absl::Status Load(std::vector<NodeId> ids);
  absl::Status LoadKeys(std::vector<uint64_t> keys);
  // Null if the position is not in the book.
  absl::StatusOr<const Node*> Lookup(uint64_t key);

  // Of the nodes at hand. References stay good.
  const Node& operator[](NodeId id) const {
    return id < std::ssize(first_) ? first_[id] : others_.at(id);
  }
  const Node* WithKey(uint64_t key) const;
  Position PositionAt(NodeId id) const;

  // These leave the values above the node out of date until Propagate.
  // The new node gets the next number.
  NodeId Add(Node node);
  absl::Status Link(NodeId parent, Edge edge);
  void SetOutOfBook(NodeId id, std::optional<OutOfBook> outside);

  void SetGames(NodeId id, const Games& games);

  // Propagates the minimax values up through all parents, as far as they make a difference.
  absl::Status Propagate() { return PropagateDownTo(0); }
  // After a change of aim, call it for all nodes, from the last page to the first.
  absl::Status PropagateRange(NodeId first, NodeId end);

  // The nodes that differ from the store's.
  const std::set<NodeId>& changed() const { return changed_; }

 private:
  // Takes a node whose fields already agree with the rest of the book.
  void Adopt(Node node);
  Node& At(NodeId id) { return id < std::ssize(first_) ? first_[id] : others_.at(id); }
  Node& Change(NodeId id);
  absl::Status LoadParents(const std::set<NodeId>& ids);
  // `ids`, and the nodes from which they are reached through nodes that are cyclic or `all`.
  absl::StatusOr<std::set<NodeId>> WithAncestors(std::set<NodeId> ids, bool all);
  absl::Status MarkCycles(NodeId parent, NodeId child);
  // Whether the parent's edges changed.
  bool UpdateParent(NodeId parent, const Node& child, const Summary& summary);
  void SolveCycles(const std::set<NodeId>& group);
  absl::Status PropagateDownTo(NodeId floor);

  Header header_;
  Store* store_ = nullptr;
  std::vector<Node> first_;  // Those that a whole book began with.
  std::unordered_map<NodeId, Node> others_;
  std::unordered_map<uint64_t, NodeId> by_key_;
  std::set<NodeId> changed_;
  std::set<NodeId> dirty_;
};

// Brings the parent's edges to `child` up to date, and says whether they changed.
bool UpdateEdges(Node& parent, const Node& child, Summary summary);

// A node with no edges, whose outside is set only if the game is over.
Node NodeOf(const Position& position, CanonicalForm form);

}  // namespace tabiya::book
