// How far a Chess+ book goes, for tests/benchmarks/books.
//   book_reach BOOK < SET-UPS
#include <iostream>

#include "absl/strings/str_split.h"
#include "engine/book/choices.h"
#include "engine/book/file.h"
#include "engine/notation/san.h"
#include "features/books/plan/traffic.h"
#include "tests/support/status.h"

namespace tabiya::book {
namespace {

// Those that have an edge; the search at its end is not counted.
int StepsOfMainLine(const Graph& graph, const Edge* edge) {
  int steps = 0;
  for (; edge != nullptr && steps < 100; edge = graph[edge->child].BestEdge()) ++steps;
  return steps;
}

// The half-moves up to the book's last step. The opponent takes the first of its entries that is
// legal. With no `traffic` the book takes its best step, and otherwise that of its repertoire.
size_t Lasts(const Graph& graph, Color side, const Traffic* traffic,
             std::vector<std::string> entries) {
  Position position = graph.PositionAt(0);
  for (size_t lasted = 0;;) {
    if (position.board().side != side) {
      const auto step_of = [&](const std::string& text) {
        return ParseStep(position, TransformedText(text, {.flip = side == kWhite}));
      };
      const auto next = std::ranges::find_if(
          entries, [&](const std::string& text) { return step_of(text).ok(); });
      if (next == entries.end()) return lasted;
      position.Play(*step_of(*next));
      entries.erase(next);
      continue;
    }
    const CanonicalForm form = CanonicalFormOf(position);
    const Node* node = graph.WithKey(form.key);
    if (node == nullptr || node->IsOver()) return lasted;
    const std::vector<Choice> choices = ChoicesAt(*node, form);
    const bool chosen = traffic != nullptr && traffic->stops().contains(node->id);
    const Choice& choice =
        chosen ? *std::ranges::find(choices, traffic->stops().at(node->id).choice, &Choice::edge)
               : choices[0];
    position.Play(Must(position.Find(choice.step)));
    lasted = position.history().size();
  }
}

void Measure(Graph& graph) {
  std::vector<std::vector<std::string>> set_ups;
  for (std::string line; std::getline(std::cin, line);) {
    if (line[0] != '#') set_ups.push_back(absl::StrSplit(line.substr(line.find(':') + 2), ' '));
  }
  const std::vector<Choice> first = ChoicesAt(graph[0], {});
  std::cout << graph.header().positions
            << " positions; first entries with an answer: " << graph[0].edges.size()
            << "\nhalf-moves of the ten best lines:";
  for (const Choice& choice : std::span(first).first(10))
    std::cout << ' ' << StepsOfMainLine(graph, choice.edge);
  for (const bool by_repertoire : {true, false}) {
    std::vector<size_t> all;
    for (const Color side : kColors) {
      Traffic traffic(graph, side, 0);
      Must(traffic.SpreadDownTo(kNoTraffic));
      std::cout << '\n'
                << (by_repertoire ? "its repertoire" : "its best steps") << " as " << NameOf(side)
                << ':';
      for (const auto& entries : set_ups)
        std::cout << ' '
                  << all.emplace_back(
                         Lasts(graph, side, by_repertoire ? &traffic : nullptr, entries));
    }
    std::ranges::sort(all);
    std::cout << "; median of both "
              << static_cast<double>(all[all.size() / 2 - 1] + all[all.size() / 2]) / 2;
  }
  std::cout << '\n';
}

}  // namespace
}  // namespace tabiya::book

int main(int /*argc*/, char** argv) {
  tabiya::book::Graph graph = tabiya::Must(tabiya::book::ReadFile(argv[1]));
  tabiya::book::Measure(graph);
}
