#include "features/books/plan/sparring.h"

#include <gtest/gtest.h>

#include "engine/book/player.h"
#include "tests/engine/positions.h"
#include "tests/support/books.h"

namespace tabiya::book {
namespace {

// It has two favourites in each position, which the book's searches do not share.
Step PartnersStep(const Position& position, uint64_t seed) {
  const CanonicalForm form = CanonicalFormOf(position);
  const Position canonical = At("chessplus", form.fen);
  const std::vector<Step> steps = canonical.Steps();
  const Step step = steps[Combine(form.key, Mix(seed) % 2) % steps.size()];
  return Must(position.Find(MirroredIf(form.mirrored, canonical.Text(step))));
}

void Spar(Graph& graph, int positions) {
  Goal goal{At("chessplus"), positions, 8, Towards::kSparring};
  for (uint64_t round = 0; graph.header().positions < positions; ++round) {
    goal.sparring.new_games = 8;
    goal.sparring.seed = round;
    const std::vector<Task> tasks = Must(PlanSearches(graph, goal, {}));
    goal.sparring.replies.clear();
    for (const Task& task : tasks) {
      if (task.kind != Task::kSpar) continue;
      const Position position = graph.PositionAt(task.node);
      const Step step = PartnersStep(position, Combine(round, goal.sparring.replies.size()));
      goal.sparring.replies.push_back({task.node, position.Text(step)});
    }
    std::vector<OutOfBook> answers;
    for (const SearchQuery& query : Must(QueriesOf(graph, tasks)))
      answers.push_back(MadeUpSearch(query));
    Must(TakeIn(graph, tasks, answers));
  }
}

double StepsAsBlack(const Graph& graph) {
  constexpr int kGames = 50;
  int steps = 0;
  for (uint64_t game = 0; game < kGames; ++game) {
    for (Position position = At("chessplus");; ++steps) {
      position.Play(PartnersStep(position, Combine(game, steps)));
      const std::optional<SearchResult> answer = Probe(graph, position, {});
      if (!answer) break;
      position.Play(answer->lines[0].steps[0]);
    }
  }
  return steps / double{kGames};
}

TEST(Sparring, MakesTheBookLastAgainstItsPartner) {
  Graph graph = EmptyBook(At("chessplus"));
  graph.header().aim.repertoire = kBlack;
  Spar(graph, 400);
  EXPECT_EQ(graph.header().positions, 400);
  EXPECT_EQ(graph[0].edges.size(), 2);
  EXPECT_GT(StepsAsBlack(graph), 2.5);
  EXPECT_LT(StepsAsBlack(GrownBook(At("chessplus"), 400)), 1.5);
}

}  // namespace
}  // namespace tabiya::book
