#include "features/books/plan/lines.h"

#include "base/status.h"
#include "engine/book/choices.h"

namespace tabiya::book {
namespace {

constexpr size_t kMainLines = 10;

}  // namespace

absl::StatusOr<std::vector<Followed>> Follow(Graph& graph, std::span<const Position> lines) {
  std::vector<std::vector<CanonicalForm>> forms;
  std::vector<uint64_t> keys;
  for (Position position : lines) {
    std::vector<CanonicalForm>& along = forms.emplace_back(position.history().size() + 1);
    for (size_t at = along.size(); at-- > 0;) {
      keys.push_back((along[at] = CanonicalFormOf(position)).key);
      if (at > 0) position.Undo();
    }
  }
  TABIYA_RETURN_IF_ERROR(graph.LoadKeys(std::move(keys)));
  std::vector<Followed> all(lines.size());
  for (size_t i = 0; i < lines.size(); ++i) {
    const Node* node = graph.WithKey(forms[i][0].key);
    if (node == nullptr) return Invalid("the line starts from a position that is not in the book");
    all[i].nodes = {node->id};
    Position position = lines[i].Start();
    for (const Step step : lines[i].history()) {
      const CanonicalForm& form = forms[i][position.history().size()];
      const Node* child = graph.WithKey(forms[i][position.history().size() + 1].key);
      if (child == nullptr || std::ranges::count(node->edges, child->id, &Edge::child) == 0) {
        all[i].missing =
            TaskForStep(*node, form.symmetric, MirroredIf(form.mirrored, position.Text(step)));
        break;
      }
      position.Play(step);
      all[i].nodes.push_back((node = child)->id);
    }
  }
  return all;
}

absl::Status AddMainLines(Graph& graph, NodeId start, size_t depth, size_t count,
                          RoundOfTasks& round) {
  const auto extend = [&](const Node& node) {
    if (count > 0 && !node.IsOver() &&
        round.Add({Task::kExtend, node.id, node.outside->FirstStep()}))
      --count;
  };
  const std::vector<Choice> choices = ChoicesAt(graph[start], {});
  std::vector<NodeId> ends;
  for (const Choice& choice : std::span(choices).first(std::min(choices.size(), kMainLines)))
    choice.edge != nullptr ? ends.push_back(choice.edge->child) : extend(graph[start]);
  for (size_t length = 1; length < depth && !ends.empty(); ++length) {
    TABIYA_RETURN_IF_ERROR(graph.Load(ends));
    for (const NodeId id : std::exchange(ends, {})) {
      const Edge* best = graph[id].BestEdge();
      best != nullptr ? ends.push_back(best->child) : extend(graph[id]);
    }
  }
  return absl::OkStatus();
}

}  // namespace tabiya::book
