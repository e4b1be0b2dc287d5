#include "engine/book/graph.h"

#include <algorithm>

#include "base/status.h"

namespace tabiya::book {
namespace {

template <typename Name, typename Known>
void KeepUnknown(std::vector<Name>& names, const Known& known) {
  std::erase_if(names, [&](Name name) { return known.contains(name); });
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

}  // namespace

int Header::InternSource(const Source& source) {
  if (std::ranges::count(sources, source) == 0) sources.push_back(source);
  return static_cast<int>(std::ranges::find(sources, source) - sources.begin());
}

Node NodeOf(const Position& position, CanonicalForm form) {
  Node node{.key = form.key,
            .fen = std::move(form.fen),
            .actor = position.ToAct() == Actor::kBlack ? kBlack : kWhite,
            .starts_turn = position.AtTurnStart()};
  if (const std::optional<Outcome> ending = position.Ending())
    node.outside = OutOfBook{.score = ScoreOfPoints(ending->white_points, 0)};
  return node;
}

bool UpdateEdges(Node& parent, const Node& child, Summary summary) {
  if (child.id == 0 || child.parents[0] != parent.id) summary.positions = 0;
  bool changed = false;
  for (Edge& edge : parent.edges) {
    if (edge.child != child.id) continue;
    changed = std::exchange(edge.below, summary) != summary || changed;
    summary.positions = 0;
  }
  return changed;
}

Graph::Graph(Header header, std::vector<Node> nodes)
    : header_(std::move(header)), first_(std::move(nodes)) {
  by_key_.reserve(first_.size());
  for (const Node& node : first_) by_key_.emplace(node.key, node.id);
}

absl::Status Graph::Load(std::vector<NodeId> ids) {
  if (store_ == nullptr) return absl::OkStatus();
  KeepUnknown(ids, others_);
  if (ids.empty()) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(std::vector<Node> nodes, store_->Read(ids));
  if (nodes.size() != ids.size()) return absl::DataLossError("a position of the book is missing");
  for (Node& node : nodes) Adopt(std::move(node));
  return absl::OkStatus();
}

absl::Status Graph::LoadKeys(std::vector<uint64_t> keys) {
  KeepUnknown(keys, by_key_);
  if (store_ == nullptr || keys.empty()) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(std::vector<Node> nodes, store_->Find(keys));
  for (Node& node : nodes) Adopt(std::move(node));
  return absl::OkStatus();
}

absl::StatusOr<const Node*> Graph::Lookup(uint64_t key) {
  TABIYA_RETURN_IF_ERROR(LoadKeys({key}));
  return WithKey(key);
}

const Node* Graph::WithKey(uint64_t key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : &(*this)[found->second];
}

Position Graph::PositionAt(NodeId id) const {
  return Position::FromFen(header_.rule_set, (*this)[id].fen).value();
}

void Graph::Adopt(Node node) {
  const NodeId id = node.id;
  by_key_.emplace(node.key, id);
  others_.emplace(id, std::move(node));
}

Node& Graph::Change(NodeId id) {
  changed_.insert(id);
  return At(id);
}

NodeId Graph::Add(Node node) {
  const NodeId id = node.id = header_.positions++;
  Adopt(std::move(node));
  changed_.insert(id);
  return id;
}

absl::Status Graph::Link(NodeId parent, Edge edge) {
  const NodeId id = edge.child;
  Change(parent).edges.push_back(std::move(edge));
  Node& child = Change(id);
  if (std::ranges::count(child.parents, parent) == 0) child.parents.push_back(parent);
  UpdateEdges(At(parent), child, child.Summarize(header_.aim));
  dirty_.insert(parent);
  return child.edges.empty() ? absl::OkStatus() : MarkCycles(parent, id);
}

void Graph::SetOutOfBook(NodeId id, std::optional<OutOfBook> outside) {
  Change(id).outside = std::move(outside);
  dirty_.insert(id);
}

void Graph::SetGames(NodeId id, const Games& games) { Change(id).games = games; }

absl::Status Graph::LoadParents(const std::set<NodeId>& ids) {
  std::vector<NodeId> parents;
  for (NodeId id : ids) std::ranges::copy(At(id).parents, std::back_inserter(parents));
  return Load(std::move(parents));
}

absl::StatusOr<std::set<NodeId>> Graph::WithAncestors(std::set<NodeId> ids, bool all) {
  for (std::set<NodeId> wave = ids; !wave.empty();) {
    TABIYA_RETURN_IF_ERROR(LoadParents(wave));
    for (NodeId id : std::exchange(wave, {})) {
      for (NodeId parent : At(id).parents) {
        if ((all || At(parent).cyclic) && ids.insert(parent).second) wave.insert(parent);
      }
    }
  }
  return ids;
}

// The new cycles are the ways from the child back to the parent.
absl::Status Graph::MarkCycles(NodeId parent, NodeId child) {
  TABIYA_ASSIGN_OR_RETURN(std::set<NodeId> above, WithAncestors({parent}, /*all=*/true));
  for (std::vector<NodeId> open = {child}; !open.empty();) {
    const NodeId id = open.back();
    open.pop_back();
    if (above.erase(id) == 0) continue;
    Change(id).cyclic = true;
    for (const Edge& edge : At(id).edges) open.push_back(edge.child);
  }
  return absl::OkStatus();
}

bool Graph::UpdateParent(NodeId parent, const Node& child, const Summary& summary) {
  const bool changed = UpdateEdges(At(parent), child, summary);
  if (changed) changed_.insert(parent);
  return changed;
}

// An old value could hold itself up round a cycle. So all start as draws, and move away from that
// only as far as a side can force by leaving the group.
void Graph::SolveCycles(const std::set<NodeId>& group) {
  const auto update_all = [&](bool as_draws) {
    bool changed = false;
    for (auto id = group.rbegin(); id != group.rend(); ++id) {
      const Node& node = At(*id);
      const Summary summary = as_draws ? Summary() : node.Summarize(header_.aim);
      for (NodeId parent : node.parents)
        changed = (group.contains(parent) && UpdateParent(parent, node, summary)) || changed;
    }
    return changed;
  };
  update_all(/*as_draws=*/true);
  while (update_all(/*as_draws=*/false)) {
  }
}

absl::Status Graph::PropagateDownTo(NodeId floor) {
  while (!dirty_.empty()) {
    std::set<NodeId> wave = std::exchange(dirty_, {});
    std::set<NodeId> group = wave;
    std::erase_if(group, [&](NodeId id) { return !At(id).cyclic; });
    TABIYA_ASSIGN_OR_RETURN(group, WithAncestors(std::move(group), /*all=*/false));
    SolveCycles(group);
    wave.insert(group.begin(), group.end());
    TABIYA_RETURN_IF_ERROR(LoadParents(wave));
    for (auto id = wave.rbegin(); id != wave.rend(); ++id) {
      const Node& node = At(*id);
      if (!node.cyclic) dirty_.erase(*id);
      const Summary summary = node.Summarize(header_.aim);
      for (NodeId above : node.parents) {
        const Node& parent = At(above);
        const Summary before = parent.Summarize(header_.aim);
        if (UpdateParent(above, node, summary) && above >= floor &&
            (parent.cyclic || parent.Summarize(header_.aim) != before))
          dirty_.insert(above);
      }
    }
  }
  return absl::OkStatus();
}

absl::Status Graph::PropagateRange(NodeId first, NodeId end) {
  for (NodeId id = first; id < end; ++id) dirty_.insert(id);
  TABIYA_RETURN_IF_ERROR(Load({dirty_.begin(), dirty_.end()}));
  return PropagateDownTo(first);
}

}  // namespace tabiya::book
