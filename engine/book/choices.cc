#include "engine/book/choices.h"

#include <algorithm>

#include "base/status.h"

namespace tabiya::book {
namespace {

// A main line on its way through the book.
struct Walk {
  MainLine* line;
  NodeId at;
  bool mirrored;
  std::set<NodeId> seen;

  // False if the line has ended.
  bool Go(const Node& node) {
    if (!seen.insert(at).second) return false;
    const Score value = node.Value();
    const Edge* best = nullptr;
    for (const Edge& edge : node.edges) {
      if (edge.below.score == value && (best == nullptr || seen.contains(best->child)))
        best = &edge;
    }
    // On a cycle, a child may have its value from this very step outside.
    if (node.outside && node.outside->score == value && (best == nullptr || node.cyclic)) {
      if (!node.IsOver()) line->steps += " " + MirroredIf(mirrored, node.outside->line);
      line->source = node.outside->source;
      line->chances = node.outside->chances;
      return false;
    }
    line->steps += " " + MirroredIf(mirrored, best->step);
    at = best->child;
    mirrored = mirrored != best->mirrored;
    return true;
  }
};

}  // namespace

std::vector<Choice> ChoicesAt(const Node& node, const CanonicalForm& form) {
  std::vector<Choice> choices;
  const auto add = [&](const std::string& step, Score score, const Edge* edge) {
    const std::string image = MirroredIf(true, step);
    const bool turned = form.symmetric ? image > step : form.mirrored;
    choices.push_back({.step = turned ? image : step,
                       .image = form.symmetric && image != step ? std::min(step, image) : "",
                       .score = score,
                       .edge = edge,
                       .mirrored = turned != (edge != nullptr && edge->mirrored)});
  };
  for (const Edge& edge : node.edges) add(edge.step, edge.below.score, &edge);
  if (node.outside && !node.IsOver()) add(node.outside->FirstStep(), node.outside->score, nullptr);
  std::ranges::stable_sort(choices, std::greater(),
                           [&](const Choice& choice) { return SignOf(node.actor) * choice.score; });
  return choices;
}

absl::StatusOr<std::vector<MainLine>> MainLinesOf(Graph& graph, const Node& node,
                                                  const std::vector<Choice>& choices) {
  std::vector<MainLine> lines(choices.size());
  std::vector<Walk> walks;
  for (size_t i = 0; i < choices.size(); ++i) {
    const Choice& choice = choices[i];
    if (choice.edge == nullptr) {
      lines[i] = {MirroredIf(choice.mirrored, node.outside->line), node.outside->source,
                  node.outside->chances};
    } else {
      lines[i].steps = choice.step;
      walks.push_back({&lines[i], choice.edge->child, choice.mirrored, {node.id}});
    }
  }
  while (!walks.empty()) {
    std::vector<NodeId> ids(walks.size());
    std::ranges::transform(walks, ids.begin(), &Walk::at);
    TABIYA_RETURN_IF_ERROR(graph.Load(std::move(ids)));
    for (Walk& walk : std::exchange(walks, {})) {
      if (walk.Go(graph[walk.at])) walks.push_back(std::move(walk));
    }
  }
  return lines;
}

}  // namespace tabiya::book
