#include <sstream>

#include "absl/strings/match.h"
#include "engine/search/mates.h"
#include "engine/uci/go.h"
#include "engine/uci/session.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

testing::AssertionResult Answers(const std::string& commands,
                                 const std::vector<std::string>& parts) {
  std::istringstream input(commands);
  std::ostringstream output;
  RunUci(input, output, RuleSet());
  for (const std::string& part : parts) {
    if (!absl::StrContains(output.str(), part))
      return testing::AssertionFailure() << "no " << part << " in\n" << output.str();
  }
  return testing::AssertionSuccess();
}

TEST(Uci, IntroducesItselfAndPassesOverUnknownWords) {
  EXPECT_TRUE(Answers("uci\r\njoho isready\n",
                      {"option name Threads type spin", "var chessplus", "uciok\nreadyok\n"}));
}

TEST(Uci, FinishesALimitedSearchWhenItsInputEnds) {
  EXPECT_TRUE(
      Answers("position startpos moves e2e4\ngo nodes 30000\n", {" nodes 30000 ", "bestmove "}));
}

TEST(Uci, ScoresForTheSideToMoveOnManyThreads) {
  EXPECT_TRUE(
      Answers("setoption name threads value 3\nsetoption name MultiPV value 2\n"
              "position startpos moves f2f3 e7e5 g2g4\ngo depth 6\n",
              {"depth 6 multipv 1 score mate 1 ", "depth 6 multipv 2 score cp ", "bestmove d8h4"}));
}

TEST(Uci, AnswersWhileSearchingAndStopsWhenTold) {
  EXPECT_TRUE(
      Answers("go infinite searchmoves h2h3\nisready\nstop\n", {"readyok", "bestmove h2h3"}));
}

TEST(Uci, AnOptionSetDuringASearchNeitherStopsItNorHoldsUpIsready) {
  std::istringstream input(
      "go infinite\nsetoption name MultiPV value 2\nisready\nstop\ngo depth 2\n");
  std::ostringstream output;
  RunUci(input, output, RuleSet());
  const std::string text = output.str();
  EXPECT_LT(text.find("readyok"), text.find("bestmove"));
  EXPECT_LT(text.find("bestmove"), text.find("multipv 2"));
  EXPECT_NE(text.find("multipv 2"), std::string::npos);
}

TEST(Uci, PondersUntilTheHitAndThenSearchesWithinItsLimits) {
  EXPECT_TRUE(Answers("uci\nposition startpos moves e2e4 e7e5\ngo ponder nodes 30001\nponderhit\n",
                      {"name Ponder type check", " nodes 30001 ", " ponder "}));
  EXPECT_FALSE(Answers("go ponder nodes 30001\nstop\n", {" nodes 30001 "}));
}

TEST(Uci, GoMateFindsAMateByZugzwangAndEndsWhereThereIsNone) {
  EXPECT_TRUE(Answers("position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\ngo mate 2\n",
                      {"score mate 2 ", "bestmove a1a6"}));
  for (const std::string limit : {"", " nodes 5000000", " movetime 600000"}) {
    EXPECT_TRUE(Answers(
        "position fen r3q1k1/5p2/3P2pQ/Ppp5/1pnbN2R/8/1P4PP/5R1K w - -\ngo mate 2" + limit + "\n",
        {"score mate 2 ", "bestmove f1f6"}));
  }
  EXPECT_TRUE(Answers("position fen 4k3/8/8/8/8/8/4P3/4K3 w - -\ngo mate 1\n", {"bestmove e"}));
}

TEST(Uci, AMatesLineIsCompleted) {
  const Position ladder = At("chess", "8/8/7k/R7/8/8/8/1R4K1 w - - 0 1");
  Line line{ScoreOfWin(3, true), {ladder.Find("b1b6").value()}};
  CompleteMate(ladder, 100'000, line);
  EXPECT_EQ(line.steps.size(), 5);
  EXPECT_EQ(At("chess", ladder.Fen(), ladder.Text(line.steps)).Ending().value().reason,
            Reason::kCheckmate);
}

TEST(Uci, PlaysPlacementAsFairyStockfishWritesIt) {
  const std::string placement = "setoption name UCI_Variant value placement\n";
  const std::string position =
      "position fen 4k3/pppppppp/8/8/8/8/PPPPPPPP/4K2R[N] w K - 0 1 moves N@a1 e7e6\n";
  EXPECT_TRUE(Answers(placement + position + "go depth 1 searchmoves e1h1\n", {"bestmove e1g1"}));
  EXPECT_TRUE(Answers(placement + "setoption name UCI_Chess960 value true\n" + position +
                          "go depth 1 searchmoves e1g1\n",
                      {"bestmove e1h1"}));
}

TEST(Uci, SearchesNothingAfterAnIllegalMove) {
  EXPECT_TRUE(Answers("position startpos moves e2e5\ngo depth 1\n",
                      {"'e2e5' is not legal", "bestmove 0000"}));
}

TEST(Uci, PlaysOnInAPositionThatTheGuiCouldClaim) {
  EXPECT_TRUE(Answers("position fen 6k1/5ppp/8/8/8/8/8/1R4K1 w - - 120 90\ngo depth 3\n",
                      {"bestmove b1b8"}));
}

TEST(Uci, TakesAnyRuleSet) {
  EXPECT_TRUE(Answers("setoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/4K2R w "
                      "H -\ngo perft 1\n",
                      {"e1h1: 1"}));
  EXPECT_TRUE(Answers("setoption name UCI_Variant value delay:delays=opponent\nposition startpos "
                      "moves e2e4\ngo depth 2\n",
                      {"bestmove +"}));
  EXPECT_TRUE(Answers("setoption name UCI_Variant value atomic\n", {"the variants are chess,"}));
}

TEST(Uci, ReadsBothClocks) {
  const std::vector<std::string> words = {"wtime", "90000", "btime",     "100",
                                          "binc",  "5000",  "movestogo", "1"};
  const SearchRequest request = ParseGo(At("chess"), words)->request;
  const auto [white, black] = request.clocks.value();
  EXPECT_EQ(std::tuple(white.left.count(), white.increment.count(), black.left.count(),
                       black.increment.count(), request.turns_to_go),
            std::tuple(90000, 0, 100, 5000, 1));
}

TEST(Uci, TakesAnotherEvaluationAndShowsChances) {
  EXPECT_TRUE(
      Answers("setoption name EvalFile value classical\nsetoption name UCI_ShowWDL value true\n"
              "position startpos moves f2f3 e7e5 g2g4\ngo depth 2\n",
              {"mate 1 wdl 1000 0 0"}));
  EXPECT_TRUE(Answers("setoption name EvalFile value no such.net\n", {"error: no such.net"}));
}

}  // namespace
}  // namespace tabiya
