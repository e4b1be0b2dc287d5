#include <sys/stat.h>

#include "tests/support/command.h"

namespace tabiya {
namespace {

class OutsideEngineTest : public CommandTest {
 protected:
  // An engine that answers `go` with a line of shell. Returns its flags.
  Arguments Scripted(const std::string& on_go) const {
    const std::string path = scratch_.Write("an engine", R"sh(#!/bin/sh
while read -r command rest; do
  case $command in
    uci) printf 'id name Mock 1\r\noption name Log type string default\noption name Skill Level type spin default 1 min 0 max 9\nuciok\r\n' ;;
    isready) echo readyok ;;
    setoption|position) echo "$rest" >> "$0.heard" ;;
    stop) [ -z "$on_stop" ] || echo "$on_stop"; on_stop= ;;
    go) )sh" + on_go + " ;;\n  esac\ndone\n");
    chmod(path.c_str(), 0700);
    return {"--uci", "mock=" + path, "--uci-patience", "2s", "--engine", "mock"};
  }

  std::string FailureOf(const Arguments& engine) const { return Run(start_ + engine, "", 3).err; }

  const Arguments start_ = {"evaluate", "--fen", "startpos", "--nodes", "1"};
  const Arguments stockfish_ = {"--uci", "stockfish=/usr/games/stockfish", "--engine", "stockfish"};
};

TEST_F(OutsideEngineTest, StockfishScoresAreWhitesAndItsMatesAreCounted) {
  const std::vector<nlohmann::json> rows =
      Json(Arguments{"evaluate", "--nodes", "20k", "--multipv", "2"} + stockfish_,
           "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b KQkq -\n1r4k1/r7/8/8/8/8/8/7K b - "
           "-\n1r4k1/8/8/8/8/8/r7/7K w - -\n7k/5Q2/6K1/8/8/8/8/8 b - -\n");
  ASSERT_EQ(rows.size(), 4);
  EXPECT_LT(rows[0]["cp"], -300);
  EXPECT_GT(rows[0]["black_wins"], 0.9);
  EXPECT_EQ(rows[0]["lines"].size(), 2);
  EXPECT_EQ(rows[0]["reproducible"], false);
  EXPECT_TRUE(Holds(rows[0]["engine"], "stockfish@Stockfish"));
  EXPECT_EQ(rows[1]["mate"], -2);
  EXPECT_EQ(rows[2]["mate"], -1);
  EXPECT_EQ(rows[3]["draw"], 1);
}

TEST_F(OutsideEngineTest, PlaysItselfAndTabiyaInTheVariantsThatItHas) {
  EXPECT_EQ(Json(Arguments{"selfplay", "--variant", "chess960", "--depth", "2", "--games", "6"} +
                 stockfish_)
                .at(0)["distinct_games"],
            6);
  const Arguments fairy = {"--uci", "fairy=/usr/games/fairy-stockfish", "--engine",
                           "fairy:Skill Level=5"};
  EXPECT_EQ(Json(Arguments{"match", "--variant", "prechess", "--nodes", "300", "--games", "4",
                           "--engine", "tabiya"} +
                 fairy)
                .at(0)["games"],
            4);
  EXPECT_TRUE(Holds(Run(Arguments{"selfplay", "--variant", "chessplus"} + stockfish_, "", 2).err,
                    "does not play chessplus"));
  EXPECT_TRUE(Holds(Run(start_ + stockfish_ + Arguments{"--variant", "delay"}, "", 1).out,
                    "does not play delay"));
}

TEST_F(OutsideEngineTest, ACrashAHangAndAnIllegalMoveFailTheJobWithTheirCause) {
  EXPECT_TRUE(Holds(FailureOf(Scripted("kill -SEGV $$")), "mock crashed: Segmentation fault"));
  EXPECT_TRUE(Holds(FailureOf(Scripted("exit 4")), "mock exited with status 4"));
  EXPECT_TRUE(Holds(FailureOf(Scripted("sleep 1000")), "mock hung"));
  EXPECT_TRUE(Holds(FailureOf(Scripted("echo bestmove e2e5")), "illegal move: 'e2e5'"));
  EXPECT_TRUE(Holds(FailureOf(Scripted("echo bestmove e2e4")), "gave no score"));
}

TEST_F(OutsideEngineTest, ALineIsKeptAsFarAsItIsLegalAndABoundDoesNotReplaceAScore) {
  const nlohmann::json row =
      Json(
          start_ +
          Scripted(
              R"(printf 'info depth 3 score cp 12 pv a2a3 a7a6 a3a5\ninfo depth 4 score cp 90 lowerbound pv a2a3\ninfo string score cp 5\nbestmove a2a3\n')"))
          .at(0);
  EXPECT_EQ(row["pv"], nlohmann::json({"a2a3", "a7a6"}));
  EXPECT_EQ(row["cp"], 12);
  EXPECT_EQ(row["depth"], 3);
  EXPECT_EQ(row["draw"], nullptr);
}

TEST_F(OutsideEngineTest, AnEngineThatIgnoresNodesIsStoppedOrKeptGoing) {
  const Arguments runs_on =
      Scripted("echo info depth 9 nodes 5000 score cp 7 pv e2e4; on_stop='bestmove e2e4'");
  EXPECT_EQ(Json(start_ + runs_on).at(0)["cp"], 7);
  // Ethereal 12 takes `go nodes` for no time at all.
  EXPECT_GE(Json({"evaluate", "--fen", "startpos", "--nodes", "20k", "--uci",
                  "ethereal=/usr/games/ethereal-chess", "--engine", "ethereal"})
                .at(0)["nodes"],
            20'000);
}

TEST_F(OutsideEngineTest, ABestMoveFromAnotherLineHasThatLinesScore) {
  const nlohmann::json row =
      Json(
          start_ +
          Scripted(
              R"(printf 'info multipv 1 score cp 30 pv e2e4\ninfo multipv 2 score cp -9 pv a2a3 e7e5\nbestmove a2a3\n')"))
          .at(0);
  EXPECT_EQ(row["pv"], nlohmann::json({"a2a3", "e7e5"}));
  EXPECT_EQ(row["cp"], -9);
}

TEST_F(OutsideEngineTest, AWorkersOwnerSetsTextOptionsWhichJoinTheIdentity) {
  const Arguments mock = start_ + Scripted(R"(printf 'info score cp 1\nbestmove e2e4\n')");
  const auto identity = [&](const std::string& file, const std::string& contents) {
    return Json(mock + Arguments{"--uci-option", "mock:log=" + scratch_.Write(file, contents)})
        .at(0)["engine"];
  };
  EXPECT_EQ(identity("a net", "1"), identity("elsewhere", "1"));
  EXPECT_NE(identity("a net", "1"), identity("a net", "2"));
  EXPECT_TRUE(
      Holds(ReadFile(scratch_ / "an engine.heard"), "name Log value " + scratch_ / "a net"));
  EXPECT_TRUE(
      Holds(Run(mock + Arguments{"--uci-option", "other:Log=x"}, "", 2).err, "NAME of --uci"));
  EXPECT_TRUE(
      Holds(Run(mock + Arguments{"--uci-option", "mock:Lag=x"}, "", 2).err, "no option 'Lag'"));
}

TEST_F(OutsideEngineTest, TabiyaUciIsAnEngineThatNeedsNoArgument) {
  const std::string program = std::filesystem::path(TABIYA_PROGRAM).replace_filename("tabiya-uci");
  EXPECT_EQ(Json({"match", "--variant", "chessplus:king_by=3", "--games", "2", "--nodes", "100",
                  "--uci", "own=" + program, "--engine", "own", "--engine", "tabiya"})
                .at(0)["games"],
            2);
}

TEST_F(OutsideEngineTest, AJobCannotNameAPathOrSendACommand) {
  const Arguments mock = Scripted("echo bestmove e2e4");
  EXPECT_TRUE(
      Holds(Run(start_ + Arguments{"--engine", "/usr/games/stockfish"}, "", 2).err, "is a path"));
  EXPECT_TRUE(Holds(FailureOf(mock + Arguments{"--engine", "mock:log=" + scratch_ / "log"}),
                    "may not have Log set"));
  EXPECT_TRUE(Holds(FailureOf(mock + Arguments{"--engine", "mock:skill level=10"}), "from 0 to 9"));
  EXPECT_TRUE(
      Holds(Run(start_ + mock + Arguments{"--engine", "mock:Skill Level=1\nquit"}, "", 2).err,
            "printable"));
}

TEST_F(OutsideEngineTest, ARunThatNoWorkerCanServeSaysSoAndWaitsForOneThatCan) {
  const std::string identity = Json(start_ + stockfish_).at(0)["engine"];
  EXPECT_TRUE(Holds(Run(start_ + Arguments{"--engine", "stockfish"}, "", 2).err,
                    "no worker offers the engine 'stockfish'"));

  Process waiting(start_ + Arguments{"--engine", identity}, With(""));
  EXPECT_TRUE(Holds(waiting.AwaitMessage("is waiting: no worker in touch offers"), identity));
  EXPECT_TRUE(Holds(Json({"runs", "show", "2"}).at(0)["unserved"], identity));
  const Process worker({"worker", stockfish_[0], stockfish_[1]}, With(""));
  EXPECT_EQ(waiting.Wait().status, 0);
}

}  // namespace
}  // namespace tabiya
