#include <csignal>

#include "tests/support/command.h"

namespace tabiya {
namespace {

class ClusterTest : public CommandTest {
 protected:
  void StartCoordinator(const std::string& listen) {
    coordinator_.emplace(Arguments{"coordinator", "--listen", listen, "--lease", "1s"}, With(""));
    remote_ = {"--coordinator", coordinator_->AwaitMessage("listening on "), "--token-file",
               scratch_.Write("token", Run({"tokens", "create", "--role", "admin"}).out)};
  }

  std::unique_ptr<Process> StartWorker() const {
    auto worker = std::make_unique<Process>(Arguments{"worker", "--threads", "1"} + remote_);
    worker->AwaitMessage("joined");
    return worker;
  }

  bool AwaitResults() const {
    return Eventually([&] { return Sql("SELECT count(*) FROM evaluations") != "0"; });
  }

  const Arguments slow_ = {"evaluate", "--nodes", "50k", "--format", "json"};
  std::optional<Process> coordinator_;
  Arguments remote_;
};

TEST_F(ClusterTest, OutputIsTheSameForOneThreadTwoThreadsAndTwoWorkers) {
  const Arguments command = {"evaluate", TABIYA_SOURCE_DIR "/examples/proposals.epd", "--nodes=20k",
                             "--format=json"};
  const Finished one =
      Run(command + Arguments{"--threads", "1", "--data", BlankData(scratch_ / "one")});
  ASSERT_FALSE(one.Json().empty());
  EXPECT_EQ(Run(command + Arguments{"--threads", "2", "--data", BlankData(scratch_ / "two")}).out,
            one.out);

  StartCoordinator("127.0.0.1:0");
  const std::array workers = {StartWorker(), StartWorker()};
  EXPECT_EQ(Run(command + remote_).out, one.out);
  EXPECT_EQ(Sql("SELECT count(DISTINCT worker) FROM tabiya.evaluations"), "2");
}

TEST_F(ClusterTest, JobsOfAKilledWorkerGoToAnother) {
  StartCoordinator("127.0.0.1:0");
  auto worker = StartWorker();
  Process evaluate(slow_ + remote_, With(NumberedFens(40)));
  ASSERT_TRUE(AwaitResults());
  worker->Signal(SIGKILL);
  worker = StartWorker();
  EXPECT_EQ(evaluate.Wait().Json().size(), 40) << evaluate.err();
}

TEST_F(ClusterTest, WorkerAndClientWaitOutACoordinatorsRestart) {
  const std::string socket = "unix:" + scratch_ / "socket";
  StartCoordinator(socket);
  const auto worker = StartWorker();
  Process evaluate(slow_ + remote_, With(NumberedFens(60)));
  ASSERT_TRUE(AwaitResults());
  coordinator_->Signal(SIGTERM);
  EXPECT_EQ(coordinator_->Wait().status, 0);
  StartCoordinator(socket);
  EXPECT_EQ(evaluate.Wait().Json().size(), 60) << evaluate.err();
}

TEST_F(ClusterTest, CoordinatorRefusesAnAddressInUseAndUselessSettings) {
  const std::string socket = "unix:" + scratch_ / "socket";
  for (const std::string& listen : {std::string("127.0.0.1:0"), socket}) {
    StartCoordinator(listen);
    EXPECT_TRUE(Holds(Run({"coordinator", "--listen", remote_[1]}, "", 3).err, "in use"));
  }
  EXPECT_TRUE(Holds(Run({"coordinator", "--listen", ""}, "", 2).err, "--listen"));
  EXPECT_TRUE(
      Holds(Run({"coordinator", "--listen", socket, "--lease", "1ms"}, "", 2).err, "--lease"));
}

TEST_F(ClusterTest, NamesATokenFileThatIsEmpty) {
  StartCoordinator("127.0.0.1:0");
  scratch_.Write("token", "\n");
  EXPECT_TRUE(Holds(Run(Arguments{"runs", "list"} + remote_, "", 2).err, "token holds no token"));
}

TEST_F(ClusterTest, DatabaseUrlReachesTheSameResults) {
  Run(evaluate_ + Arguments{"--database", database_->url()}, NumberedFens(2));
  EXPECT_EQ(Sql("SELECT count(*) FROM tabiya.evaluations"), "2");
  const Finished again =
      RunTabiya(evaluate_,
                {.input = NumberedFens(2), .environment = {"TABIYA_DATABASE=" + database_->url()}});
  EXPECT_TRUE(Holds(again.out, "2 already stored"));
}

TEST_F(ClusterTest, DatabaseCommandRunsAProgramAndPassesOnItsStatus) {
  Run(evaluate_, NumberedFens(2));
  EXPECT_EQ(Run({"database", "--", "psql", "{}", "-XAtc", "SELECT done FROM tabiya.runs"}).out,
            "2\n");
  Run({"database", "--", "sh", "-c", "test \"$DATABASE_URL\" && exit 7"}, "", 7);
  Run({"database", "--", "sh", "-c", "kill -TERM $$"}, "", 128 + SIGTERM);
  Run({"database", "--", scratch_ / "absent"}, "", 2);
}

}  // namespace
}  // namespace tabiya
