#include <csignal>

#include "tests/support/command.h"

namespace tabiya {
namespace {

class RunsCommandTest : public CommandTest {
 protected:
  // Signals an evaluation that has some results, gives the same command again, and returns how the
  // first one ended.
  Finished StopAndRepeat(int signal) {
    constexpr int kPositions = 80;
    const Arguments command = {"evaluate", "--nodes", "50k", "--threads", "1"};
    Process first(command, With(NumberedFens(kPositions)));
    EXPECT_TRUE(Eventually([&] { return Sql("SELECT count(*) FROM evaluations") != "0"; }));
    first.Signal(signal);
    Finished stopped = first.Wait();
    state_when_stopped_ = Sql("SELECT state FROM runs");
    const std::vector<nlohmann::json> records = Json(command, NumberedFens(kPositions));
    EXPECT_EQ(records.size(), kPositions);
    EXPECT_EQ(records.at(0)["cached"], true);
    EXPECT_EQ(records.at(kPositions - 1)["cached"], false);
    EXPECT_EQ(Sql("SELECT string_agg(state, ' ') FROM runs"), "done");
    return stopped;
  }

  std::string state_when_stopped_;
};

TEST_F(RunsCommandTest, SameCommandGoesOnAfterCtrlC) {
  const Finished stopped = StopAndRepeat(SIGINT);
  EXPECT_EQ(stopped.status, 130);
  EXPECT_TRUE(Holds(stopped.err, "Run 1 is paused"));
  EXPECT_EQ(state_when_stopped_, "paused");
}

TEST_F(RunsCommandTest, SameCommandGoesOnAfterAKill) {
  StopAndRepeat(SIGKILL);
  EXPECT_EQ(state_when_stopped_, "running");
}

TEST_F(RunsCommandTest, DetachedRunIsDoneByWaitAndThenExported) {
  const nlohmann::json queued = Json(evaluate_ + Arguments{"--detach"}, NumberedFens(3)).at(0);
  EXPECT_EQ(queued["run"], 1);
  EXPECT_EQ(queued["state"], "running");
  EXPECT_EQ(queued["total"], 3);
  const Finished early = Run({"export", "1", "--format", "json"});
  EXPECT_EQ(early.out, "");
  EXPECT_TRUE(Holds(early.err, "only 0 of 3"));
  EXPECT_EQ(Json({"runs", "wait", "1"}).at(0)["done"], 3);
  const std::vector<nlohmann::json> records = Json({"export", "1"});
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(records[2]["fen"], NumberedFen(2));
}

TEST_F(RunsCommandTest, ActionsChangeTheStateAndListIsNewestFirst) {
  for (int count : {1, 2}) Run(evaluate_ + Arguments{"--detach"}, NumberedFens(count));
  EXPECT_EQ(Json({"runs", "pause", "1"}).at(0)["state"], "paused");
  EXPECT_TRUE(Holds(Run({"runs", "wait", "1"}, "", 3).err, "tabiya runs resume 1"));
  EXPECT_EQ(Json({"runs", "resume", "1"}).at(0)["state"], "running");
  Run({"runs", "cancel", "1"});
  EXPECT_EQ(Json({"runs", "show", "1"}).at(0)["state"], "cancelled");
  EXPECT_TRUE(Holds(Run({"runs", "resume", "1"}, "", 2).err, "already cancelled"));
  EXPECT_TRUE(Holds(Run({"runs", "show", "3"}, "", 2).err, "no run 3"));
  EXPECT_TRUE(Holds(Run({"export", "3"}, "", 2).err, "no run 3"));
  const std::vector<nlohmann::json> runs = Json({"runs", "list"});
  ASSERT_EQ(runs.size(), 2);
  EXPECT_EQ(runs[0]["run"], 2);
  EXPECT_EQ(Json({"runs", "list", "--limit", "1"}).size(), 1);
}

TEST_F(RunsCommandTest, RunWhoseJobsCannotBeDoneEndsAsFailed) {
  Run(evaluate_ + Arguments{"--detach"}, NumberedFens(2));
  // The bytes set the job's version to 99.
  Sql(R"(UPDATE queue SET input = input || '\x0863' WHERE ordinal = 0)");
  const Finished finished = Run(evaluate_ + Arguments{"--format", "json"}, NumberedFens(2), 3);
  EXPECT_TRUE(Holds(finished.Json().at(0).at("error"), "version 99"));
  EXPECT_TRUE(finished.Json().at(1).contains("best"));
  EXPECT_EQ(Json({"runs", "show", "1"}).at(0)["state"], "failed");
}

}  // namespace
}  // namespace tabiya
