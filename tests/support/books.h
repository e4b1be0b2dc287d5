// Books grown in memory, with made-up searches.
#pragma once

#include <algorithm>

#include "features/books/plan/growth.h"
#include "tests/support/status.h"

namespace tabiya {

// A step that is liked in one position is liked in most, so lines transpose as real ones do. Each
// step that is left out makes the rest a little worse.
inline book::OutOfBook MadeUpSearch(const SearchQuery& query, uint64_t seed = 0) {
  const Position& position = query.position;
  const uint64_t noise = Combine(Combine(seed, position.Key()), query.excluded.size());
  std::vector<Step> steps = position.Steps();
  std::erase_if(steps, [&](Step step) { return std::ranges::count(query.excluded, step) > 0; });
  const Step best = std::ranges::min(steps, {}, [&](Step step) {
    return Mix(step.bits()) % 100 + Combine(noise, step.bits()) % 30;
  });
  const int sign = position.ToAct() == Actor::kWhite ? 1 : -1;
  const int own = static_cast<int>(noise % 41) - 20 - 4 * static_cast<int>(query.excluded.size());
  return {sign * own, position.Text(best), 0};
}

inline book::Graph EmptyBook(const Position& root) {
  return book::Graph({root.rule_set(), root.Fen(), {{"made-up", 1}}});
}

// In rounds that overlap, as on a cluster. `after_round` may look at the book.
template <typename AfterRound>
void GrowBook(book::Graph& graph, const book::Goal& goal, uint64_t seed, AfterRound after_round) {
  std::vector<book::Task> out;
  do {
    std::vector<book::Task> due = std::exchange(out, Must(book::PlanSearches(graph, goal, out)));
    std::vector<book::OutOfBook> answers;
    for (const SearchQuery& query : Must(book::QueriesOf(graph, due)))
      answers.push_back(MadeUpSearch(query, seed));
    Must(book::TakeIn(graph, due, answers));
    after_round();
    if (out.empty() && !due.empty()) out = Must(book::PlanSearches(graph, goal, {}));
  } while (!out.empty());
}

inline book::Graph GrownBook(const Position& root, int positions, uint64_t seed = 0,
                             size_t round = 8) {
  book::Graph graph = EmptyBook(root);
  GrowBook(graph, {root, positions, round}, seed, [] {});
  return graph;
}

}  // namespace tabiya
