// The most important lines of a book, as PGN and EPD.
#include <iostream>

#include "absl/strings/str_join.h"
#include "base/lines.h"
#include "base/status.h"
#include "engine/board/distance.h"
#include "engine/book/choices.h"
#include "engine/notation/epd.h"
#include "engine/notation/pgn_writer.h"
#include "engine/notation/san.h"
#include "features/books/output/books.h"
#include "features/books/plan/importance.h"
#include "features/books/service/page.h"
#include "report/searches.h"
#include "report/text.h"

namespace tabiya {
namespace {

using book::Choice;

class PgnTree {
 public:
  PgnTree(book::Graph& graph, const std::vector<book::Reached>& reached) : graph_(graph) {
    for (const book::Reached& each : reached) {
      ways_in_[each.node] =
          each.from < 0 ? nullptr : &graph[reached[each.from].node].edges[each.edge];
    }
  }

  // Adds the best play from `position` to `line`, and the other steps as variations.
  void Extend(Position position, PgnLine& line) const {
    while (true) {
      const book::CanonicalForm form = book::CanonicalFormOf(position);
      const book::Node& node = *graph_.WithKey(form.key);
      std::vector<Choice> choices = book::ChoicesAt(node, form);
      if (choices.empty()) return;
      const std::string best = choices[0].step;
      std::erase_if(choices, [&](const Choice& choice) {
        return choice.step != best &&
               (choice.edge == nullptr || !ways_in_.contains(choice.edge->child));
      });
      Position next = position;
      const bool goes_on = Take(node, choices[0], next, line);
      for (const Choice& choice : std::span(choices).subspan(1)) {
        PgnLine& variation = line.notes.back().variations.emplace_back();
        Position other = position;
        if (Take(node, choice, other, variation)) Extend(std::move(other), variation);
      }
      if (!goes_on) return;
      position = std::move(next);
    }
  }

 private:
  // Whether the line goes on after the step.
  bool Take(const book::Node& node, const Choice& choice, Position& position, PgnLine& line) const {
    const v1::Line value = ValueOf(graph_, node, position, choice.edge).value();
    position.Play(line.steps.emplace_back(position.Find(choice.step).value()));
    std::string& comment = line.notes.emplace_back().comment;
    comment = absl::StrCat("[%eval ", ScoreText(value), "] ", ValueText(value));
    if (choice.edge == nullptr) {
      const book::Source& source = graph_.header().sources[node.outside->source];
      absl::StrAppend(&comment, ", by a search of ", source.nodes, " nodes");
      return false;
    }
    const auto way_in = ways_in_.find(choice.edge->child);
    if (way_in == ways_in_.end()) return false;
    if (way_in->second != choice.edge) {
      comment += ", transposes";
      return false;
    }
    if (const auto& games = graph_[choice.edge->child].games)
      comment += "; games " + GamesText(ToMessage(graph_.header(), *games));
    return true;
  }

  book::Graph& graph_;
  std::unordered_map<book::NodeId, const book::Edge*> ways_in_;
};

absl::StatusOr<std::vector<book::Reached>> Below(book::Graph& graph, const Position& start,
                                                 size_t count) {
  return book::MostImportant(graph, graph.WithKey(book::CanonicalFormOf(start).key)->id, count);
}

// The line to the node at `place`, as it is turned from `start`.
Position LineTo(const book::Graph& graph, const std::vector<book::Reached>& reached, int place,
                Position position) {
  std::vector<const book::Edge*> edges;
  for (; reached[place].from >= 0; place = reached[place].from)
    edges.push_back(&graph[reached[reached[place].from].node].edges[reached[place].edge]);
  for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
    const std::string text =
        book::MirroredIf(book::CanonicalFormOf(position).mirrored, (*edge)->step);
    position.Play(position.Find(text).value());
  }
  return position;
}

}  // namespace

absl::Status PrintBookPgn(const std::string& name, book::Graph& graph, const Position& start,
                          size_t positions) {
  TABIYA_ASSIGN_OR_RETURN(const auto reached, Below(graph, start, positions));
  TABIYA_ASSIGN_OR_RETURN(const v1::BookInfo info, InfoOf(name, graph));
  const std::string sources = absl::StrJoin(SourceTexts(info), "; ");
  PgnRecord record{
      .tags = {{"Event", "Book " + Printable(ValidUtf8(name))}, {"Annotator", "Tabiya"}},
      .line = {"Percentages are White's expected score. Made with " + sources + ".",
               start.history()}};
  record.line.notes.resize(start.history().size());
  PgnTree(graph, reached).Extend(start, record.line);
  std::cout << FormatPgn(start.Start(), record);
  return absl::OkStatus();
}

absl::Status PrintBookStarts(book::Graph& graph, const Position& start, const StartFilter& filter) {
  TABIYA_ASSIGN_OR_RETURN(const auto reached, Below(graph, start, SIZE_MAX));
  std::vector<Board> boards;
  std::vector<bool> behind_a_start(reached.size());
  for (int place = 0; place < std::ssize(reached) && boards.size() < filter.count; ++place) {
    const book::Node& node = graph[reached[place].node];
    behind_a_start[place] = place > 0 && behind_a_start[reached[place].from];
    if (behind_a_start[place] || node.IsOver() || !node.starts_turn) continue;
    const Position position = LineTo(graph, reached, place, start);
    TABIYA_ASSIGN_OR_RETURN(const v1::Line value, ValueOf(graph, node, position, node.BestEdge()));
    const auto is_near = [&](const Board& other) {
      return std::cmp_less(DistanceBetween(position.board(), other), filter.least_distance);
    };
    if (std::cmp_less(position.board().TurnIndex() - start.Start().board().TurnIndex(),
                      filter.least_turns) ||
        std::abs(value.white_score() - 0.5) > filter.margin || std::ranges::any_of(boards, is_near))
      continue;
    behind_a_start[place] = true;
    boards.push_back(position.board());
    Epd epd{position.Fen(),
            {{"id", QuoteText(FormatSanLine(position.Start(), position.history()))},
             {"ce", absl::StrCat(SignOf(position.board().side) * node.Value())}}};
    if (position.rule_set() != RuleSet())
      epd.operations.push_back({"variant", QuoteText(position.rule_set().name())});
    std::cout << FormatEpd(epd) << '\n';
  }
  if (boards.size() < filter.count) {
    std::cerr
        << "The book has " << Grouped(std::ssize(boards))
        << " such starts; a larger --ply or --margin, or a smaller --distance, may give more.\n";
  }
  return absl::OkStatus();
}

}  // namespace tabiya
