#include <cstdlib>
#include <fstream>
#include <set>

#include "tests/support/command.h"

namespace tabiya {
namespace {

using nlohmann::json;

class SelfPlayTest : public CommandTest {
 protected:
  json Play(const Arguments& more, const std::string& input = "", int status = 0) const {
    return Json(selfplay_ + more, input, status).at(0);
  }
  std::vector<json> GamesOf(const json& summary) const {
    return Json({"export", summary["run"].dump()});
  }

  const Arguments selfplay_ = {"selfplay", "--nodes", "200", "--games", "12"};
};

std::string Joined(const json& steps) {
  std::string text;
  for (const json& step : steps) text += (text.empty() ? "" : " ") + step.get<std::string>();
  return text;
}

TEST_F(SelfPlayTest, TheSummaryAgreesWithTheGames) {
  const json summary = Play({"--variant", "balanced", "--max-turns", "70"});
  std::map<std::string, int> endings;
  double points = 0;
  int draws = 0;
  for (const json& game : GamesOf(summary)) {
    ++endings[game["reason"]];
    points += game["white_score"].get<double>();
    draws += game["white_score"] == 0.5 && game["reason"] != "length_limit" ? 1 : 0;
    EXPECT_EQ(game["scores"].size(), game["steps"].size());
  }
  EXPECT_EQ(summary["games"], 12);
  EXPECT_EQ(summary["distinct_games"], 12);
  EXPECT_EQ(summary["endings"], json(endings));
  EXPECT_GT(summary["cut_short"], 0);
  EXPECT_EQ(summary["cut_short"], endings["length_limit"]);
  EXPECT_NEAR(summary["white_score"], points / 12, 1e-4);
  EXPECT_NEAR(summary["draw_rate"], draws / 12.0, 1e-4);
  EXPECT_LT(summary["interval"][0], summary["white_score"]);
  EXPECT_GT(summary["interval"][1], summary["white_score"]);
  EXPECT_EQ(Json({"export", "1", "--summary"}).at(0), summary);
}

TEST_F(SelfPlayTest, EveryVariantsGamesComeBackWholeInJsonSqlAndPgn) {
  std::vector<std::string> rule_sets = {"antiprechess:advanced=true", "delay:special=true"};
  for (const json& variant : Json({"variants"})) rule_sets.push_back(variant["name"]);
  for (const std::string& rule_set : rule_sets) {
    SCOPED_TRACE(rule_set);
    const json summary = Play({"--variant", rule_set, "--games", "1"});
    const json game = GamesOf(summary).at(0);
    const std::string run = summary["run"].dump();
    const json end = Json({"show", "--variant", rule_set, "--fen", game["fen"], "--moves",
                           Joined(game["steps"])})
                         .at(0);
    EXPECT_EQ(end["outcome"],
              json({{"reason", game["reason"]}, {"white_score", game["white_score"]}}));
    EXPECT_EQ(
        Sql("SELECT rule_set || ' ' || fen || ' ' || steps FROM tabiya.games WHERE run = " + run),
        rule_set + " " + game["fen"].get<std::string>() + " " + Joined(game["steps"]));
    EXPECT_EQ(
        Sql("SELECT string_agg(step, ' ' ORDER BY number) FROM tabiya.steps WHERE run = " + run),
        Joined(game["steps"]));
    EXPECT_EQ(
        json::parse(Sql(
            "SELECT json_agg(cp ORDER BY number) FROM tabiya.steps WHERE number <= 8 AND run = " +
            run)),
        json(std::vector<json>(game["scores"].begin(), game["scores"].begin() + 8)));
    const json reread = Json(evaluate_, Run({"export", run, "--format", "pgn"}).out).at(0);
    EXPECT_EQ(reread["fen"], end["fen"]);
    EXPECT_EQ(reread["outcome"], end["outcome"]);
  }
  // Only steps that define a piece lack a code.
  EXPECT_EQ(Sql("SELECT count(*) FROM games WHERE rare_steps <> ''"), "1");
}

TEST_F(SelfPlayTest, TheSeedRepeatsTheGamesOnAnyClusterAndALongerRunReusesThem) {
  const Arguments delay = {"--variant", "delay", "--seed", "7"};
  const std::vector<json> games = GamesOf(Play(delay + Arguments{"--threads", "3"}));
  const std::string elsewhere = scratch_ / "elsewhere";
  const auto empty = OpenBlankDatabase(elsewhere);
  Play(delay + Arguments{"--threads", "1", "--data", elsewhere});
  EXPECT_EQ(Json({"export", "1", "--data", elsewhere}), games);

  EXPECT_EQ(GamesOf(Play(delay + Arguments{"--games", "15"})).at(11), games.at(11));
  EXPECT_EQ(Sql("SELECT count(*) FROM games"), "15");
  EXPECT_NE(GamesOf(Play({"--variant", "delay", "--seed", "8"})).at(0)["steps"],
            games.at(0)["steps"]);
}

TEST_F(SelfPlayTest, UndiversifiedGamesCountAsOneWithAWarning) {
  const Finished finished = Run(selfplay_ + Arguments{"--diversity", "0", "--format", "json"});
  EXPECT_EQ(finished.Json().at(0)["distinct_games"], 1);
  EXPECT_TRUE(Holds(finished.err, "only 1 of the 12 games are distinct"));
}

TEST_F(SelfPlayTest, OpeningsAreUsedInTurnAndBadOnesAreNamed) {
  const std::string first = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
  const std::string second = "4k2r/8/8/8/8/8/8/4K3 b - - 0 1";
  const Finished finished = Run(
      selfplay_ +
          Arguments{"--openings", "-", "--games", "1030", "--max-turns", "1", "--nodes", "1"},
      first + "\n4k3/8/8/8/8/8/8/4K3 w - -\n4k3/8/8/8/8/8/8/8 w - -\n" + second + "\n" + first, 1);
  EXPECT_TRUE(Holds(finished.err, "stdin:2: the game is over in this position: dead_position"));
  EXPECT_TRUE(Holds(finished.err, "stdin:3: White has no king"));
  const std::vector<json> games = Json({"export", "1"});
  ASSERT_EQ(games.size(), 1030);
  for (size_t i = 0; i < games.size(); ++i)
    ASSERT_EQ(games[i]["fen"], i % 3 == 1 ? second : first) << i;
  EXPECT_TRUE(
      Holds(Run(selfplay_ + Arguments{"--openings", "-"}, "# nothing\n", 2).err, "no opening"));
}

TEST_F(SelfPlayTest, Chess960DrawsItsArraysAndPgnExtractReadsTheGames) {
  std::set<std::string> arrays;
  for (const json& game : GamesOf(Play({"--variant", "chess960"}))) arrays.insert(game["fen"]);
  EXPECT_GE(arrays.size(), 11);
  Play({"--adjudicate"});
  std::ofstream(scratch_ / "games.pgn")
      << Run({"export", "1", "--format", "pgn"}).out << Run({"export", "2", "--format", "pgn"}).out;
  const std::string check = "cd '" + scratch_ / "." +
                            "' && /usr/games/pgn-extract --quiet -l log games.pgn | grep -c "
                            "'^.Event ' | grep -qx 24 && test ! -s log";
  EXPECT_EQ(std::system(check.c_str()), 0);
}

TEST_F(SelfPlayTest, EachSideMayHaveItsOwnBudget) {
  const json summary = Play({"--white-nodes", "10", "--black-nodes", "3000", "--adjudicate"});
  EXPECT_LT(summary["white_score"], 0.1);
  EXPECT_GT(summary["endings"]["adjudicated_win"], 0);
  EXPECT_EQ(Sql("SELECT DISTINCT white_nodes || ' ' || black_nodes FROM tabiya.games"), "10 3000");
}

TEST_F(SelfPlayTest, ShowAndPerftTakeEveryRuleSetAndNameAWrongOne) {
  const json state = Json({"show", "--variant", "delay", "--moves", "e2e4"}).at(0);
  EXPECT_EQ(state["to_act"], "chance");
  EXPECT_EQ(state["steps"], json({"+0", "+1", "+2", "+3"}));
  EXPECT_TRUE(state["outcome"].is_null());
  EXPECT_EQ(Run({"perft", "--variant", "chessplus", "--depth", "2"}).out, "14400\n");
  EXPECT_EQ(
      Run({"perft", "--variant", "antiprechess:pawnless=true", "--depth", "2", "--divide"}).out,
      "demand: 48\n48\n");
  EXPECT_TRUE(Holds(Run({"selfplay", "--variant", "delay:rules=x"}, "", 2).err, "keep_legal"));
  const json roll = Json(evaluate_ + Arguments{"--variant", "delay", "--fen", state["fen"]}).at(0);
  EXPECT_TRUE(roll["best"].is_null());
  EXPECT_TRUE(roll["cp"].is_number());
}

}  // namespace
}  // namespace tabiya
