#include "engine/book/choices.h"
#include "engine/book/file.h"
#include "features/books/plan/traffic.h"
#include "tests/engine/positions.h"
#include "tests/support/books.h"

namespace tabiya::book {
namespace {

Graph GrownTowards(Towards towards, int positions, const Aim& aim = {}) {
  const Position root = At("chessplus");
  Graph graph = EmptyBook(root);
  graph.header().aim = aim;
  GrowBook(graph, {root, positions, 16, towards, 12}, 0, [] {});
  return graph;
}

// The share of games in which the book has Black's answer to White's third step.
double CoverageOf(Graph& graph) {
  Traffic traffic(graph, kBlack, 0);
  Must(traffic.SpreadDownTo(kNoTraffic));
  double games = 0;
  for (const auto& [id, stop] : traffic.stops()) {
    const Board board = graph.PositionAt(id).board();
    if (board.side == kBlack && std::popcount(board.Men(kWhite)) == 8 + 3)
      games += stop.games.casual;
  }
  return games;
}

TEST(BookGrowth, TowardsLikelyStepsMeetsFarMoreOfTheUsualSetUps) {
  Graph likely = GrownTowards(Towards::kLikely, 2500, {.repertoire = kBlack});
  Graph best = GrownTowards(Towards::kBest, 2500, {.repertoire = kBlack});
  EXPECT_GT(CoverageOf(likely), 3 * CoverageOf(best));
  int transpositions = 0;
  for (NodeId id = 0; id < 2500; ++id) transpositions += likely[id].parents.size() > 1;
  EXPECT_GT(transpositions, 100);
}

TEST(BookGrowth, NoStepIsBothInTheBookAndOutsideIt) {
  for (const Towards towards : {Towards::kBoth, Towards::kLikely}) {
    const Graph graph = GrownTowards(towards, 1200);
    ASSERT_EQ(graph.header().positions, 1200);
    Must(ParseFile(FormatFile(graph)));
    for (NodeId id = 0; id < 1200; ++id) {
      const std::vector<Choice> choices =
          ChoicesAt(graph[id], CanonicalFormOf(graph.PositionAt(id)));
      std::set<std::string> steps;
      for (const Choice& choice : choices) steps.insert(choice.step);
      ASSERT_EQ(steps.size(), choices.size()) << graph[id].fen;
    }
  }
}

TEST(BookGrowth, TowardsMainLinesStopsOnceTheTenBestAreDeepEnough) {
  Graph graph = GrownTowards(Towards::kMainLines, 100'000);
  EXPECT_LT(graph.header().positions, 100'000);
  const std::vector<Choice> choices = ChoicesAt(graph[0], {});
  ASSERT_GE(choices.size(), 10);
  for (const Choice& choice : std::span(choices).first(10)) {
    int steps = 0;
    for (const Edge* edge = choice.edge; edge != nullptr && steps < 12;
         edge = graph[edge->child].BestEdge())
      ++steps;
    EXPECT_EQ(steps, 12) << choice.step;
  }
}

TEST(BookShares, AddUpAndFavourTheSquaresOfChess) {
  const Graph graph = GrownTowards(Towards::kBest, 1);
  const Position root = graph.PositionAt(0);
  std::map<std::string, double> casual;
  ByPlayers all;
  for (const Share& share : SharesAt(graph[0], root)) {
    all += share.of;
    const std::string text = root.Text(share.step);
    casual[text] = casual[MirroredIf(true, text)] = share.of.casual;
  }
  EXPECT_EQ(casual.size(), 120);
  EXPECT_NEAR(all.careful, 1, 1e-9);
  EXPECT_NEAR(all.casual, 1, 1e-9);
  EXPECT_GT(casual["N@g1"], 10 * casual["N@h1"]);
  EXPECT_GT(casual["Q@d1,d2d4"], 2 * casual["Q@d1"]);
}

}  // namespace
}  // namespace tabiya::book
