#include "tests/support/command.h"

namespace tabiya {
namespace {

using TuneTest = CommandTest;

TEST_F(TuneTest, TheValuesFollowFromTheGamesAndNotFromTheWorkers) {
  const Arguments tune = {"tune",
                          "--parameter",
                          "futility_slope:60",
                          "--parameter",
                          "lmr_base",
                          "--engine",
                          "tabiya:futility_slope=150",
                          "--nodes",
                          "60",
                          "--games",
                          "330",
                          "--rate",
                          "0.05"};
  const nlohmann::json tuned = Json(tune + Arguments{"--threads", "1"}).at(0);
  EXPECT_EQ(tuned["games"], 330);
  EXPECT_EQ(Json(tune + Arguments{"--threads", "3", "--data", BlankData(scratch_ / "other")}).at(0),
            tuned);
  const std::vector<nlohmann::json> rounds = Json({"export", "1"});
  ASSERT_EQ(rounds.size(), 6);

  // The first round again, from its stored games: the value moves towards those that won.
  const double towards_higher = std::stod(Sql(R"sql(
      SELECT sum(sign(plus - minus) * (white_points - 5) * CASE WHEN place % 2 = 1 THEN 1 ELSE -1 END)
      FROM run_uses, unnest(job_keys) WITH ORDINALITY AS used (job_key, place)
      JOIN games USING (job_key) JOIN setups s ON s.id = setup_id,
      LATERAL (SELECT substring(settings #>> '{game,settings,white,engine}' FROM 'futility_slope=(\d+)')::int AS plus,
                      substring(settings #>> '{game,settings,black,engine}' FROM 'futility_slope=(\d+)')::int AS minus) sides
      WHERE ordinal = 0 AND reading IS NOT NULL)sql"));
  ASSERT_GE(std::abs(towards_higher), 10);
  EXPECT_GT((rounds[0]["futility_slope"].get<double>() - 150) * towards_higher, 0);
  Run({"evaluate", "--fen", "startpos", "--nodes", "100", "--engine", tuned["engine"]});
}

TEST_F(TuneTest, AParameterChangesTheSearchAndABadOneIsRefused) {
  const auto nodes_with = [&](const std::string& engine) {
    return Json({"evaluate", "--fen", "startpos", "--depth", "8", "--engine", engine})
        .at(0)["nodes"];
  };
  EXPECT_GT(nodes_with("tabiya:lmr_base=0,lmr_sixteenths=4"), nodes_with("tabiya"));
  EXPECT_TRUE(Holds(Run({"tune", "--parameter", "futility"}, "", 2).err, "futility_base"));
  EXPECT_TRUE(
      Holds(Run({"tune", "--engine", "tabiya:null_move_surplus=0"}, "", 2).err, "from 40 to 600"));
  EXPECT_TRUE(Holds(Run({"tune", "--games", "3"}, "", 2).err, "even number"));
}

}  // namespace
}  // namespace tabiya
