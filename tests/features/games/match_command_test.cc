#include "tests/support/command.h"

namespace tabiya {
namespace {

class MatchTest : public CommandTest {
 protected:
  const Arguments uneven_ = {"match",    "--engine",        "tabiya:nodes=1500",
                             "--engine", "tabiya:nodes=30", "--adjudicate"};
};

TEST_F(MatchTest, PairsShareAnOpeningAndExchangeColours) {
  const nlohmann::json summary =
      Json(uneven_ + Arguments{"--games", "12", "--variant", "chessplus"}).at(0);
  EXPECT_GT(summary["score"], 0.7);
  const std::vector<nlohmann::json> games = Json({"export", "1"});
  ASSERT_EQ(games.size(), 12);
  double points = 0;
  for (size_t i = 0; i < games.size(); ++i) {
    EXPECT_EQ(games[i][i % 2 == 0 ? "white_nodes" : "black_nodes"], 1500);
    for (int step = 0; step < 8; ++step)
      EXPECT_EQ(games[i]["steps"][step], games[i ^ 1]["steps"][step]);
    const double white = games[i]["white_score"];
    points += i % 2 == 0 ? white : 1 - white;
  }
  EXPECT_NEAR(summary["score"].get<double>(), points / 12, 1e-4);
  EXPECT_NE(games[0]["seed"], games[2]["seed"]);
  EXPECT_EQ(Sql("SELECT string_agg(white_nodes::text, ' ' ORDER BY game) FROM tabiya.games WHERE "
                "game < 4"),
            "1500 30 1500");
}

TEST_F(MatchTest, AnEngineIsLevelWithItself) {
  const nlohmann::json summary =
      Json({"match", "--engine", "tabiya", "--engine", "tabiya", "--nodes", "100", "--games", "8"})
          .at(0);
  EXPECT_EQ(summary["pentanomial"], nlohmann::json({0, 0, 4, 0, 0}));
  EXPECT_EQ(summary["elo"], 0);
  EXPECT_LT(summary["interval"][0], 0);
}

TEST_F(MatchTest, TheTestStopsAtTheSameGameOnAnyNumberOfThreads) {
  const Arguments command = uneven_ + Arguments{"--sprt", "0,100", "--round-pairs", "4"};
  const nlohmann::json one = Json(command + Arguments{"--threads", "1"}).at(0);
  EXPECT_EQ(one["verdict"], "passed");
  EXPECT_EQ(one["played"], one["games"].get<int>() + 8);
  EXPECT_EQ(
      Json(command + Arguments{"--threads", "3", "--data", BlankData(scratch_ / "other")}).at(0),
      one);
  EXPECT_EQ(Json({"runs", "show", "1"}).at(0)["state"], "done");
}

TEST_F(MatchTest, GamesByTheClockAreNeverTakenFromTheStore) {
  const Arguments command = {
      "match",   "--engine", "tabiya:threads=2", "--engine", "tabiya:clock=0.2d0.01",
      "--clock", "0.2+0.01", "--games",          "2",        "--max-turns",
      "12"};
  const nlohmann::json summary = Json(command).at(0);
  EXPECT_EQ(summary["reproducible"], false);
  EXPECT_EQ(summary["first_budget"], "0.2 s + 0.01 s on 2 threads");
  EXPECT_EQ(summary["second_budget"], "0.2 s with a delay of 0.01 s");
  Run(command);
  EXPECT_EQ(Sql("SELECT count(*) FROM games"), "4");
}

TEST_F(MatchTest, MistakesAreNamed) {
  const auto complaint = [&](const Arguments& more) {
    return Run(Arguments{"match", "--engine", "tabiya"} + more, "", 2).err;
  };
  EXPECT_TRUE(Holds(complaint({}), "both players"));
  EXPECT_TRUE(Holds(complaint({"--engine", "tabiya", "--games", "3"}), "even number"));
  EXPECT_TRUE(Holds(complaint({"--engine", "tabiya", "--sprt", "5,0"}), "lower and then a higher"));
  EXPECT_TRUE(
      Holds(complaint({"--engine", "tabiya", "--sprt", "0,nan"}), "lower and then a higher"));
  EXPECT_TRUE(Holds(complaint({"--engine", "tabiya", "--clock", "2m"}), "in seconds"));
  EXPECT_TRUE(Holds(complaint({"--engine", "tabiya:speed=9"}), "no option 'speed'"));
  EXPECT_TRUE(Holds(complaint({"--engine", "tabiya:net=mine"}), "no net 'mine'"));
}

}  // namespace
}  // namespace tabiya
