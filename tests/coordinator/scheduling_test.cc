#include "absl/strings/match.h"
#include "tests/support/eventually.h"
#include "tests/support/positions.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

class SchedulingTest : public ProtocolTest {
 protected:
  using ProtocolTest::ProtocolTest;

  // The runs here have different budgets, by which a job shows whose it is.
  uint64_t NextBudget() { return Lease(worker_, 1).jobs(0).job().search().settings().nodes(); }
  v1::WorkerInfo Info() {
    return Must(Say<v1::ListWorkersRequest, v1::WorkerList>("Cluster/ListWorkers", "")).workers(0);
  }

  const int64_t worker_ = Join();
};

TEST_F(SchedulingTest, HigherPriorityGoesFirstAndEqualsShareWhateverTheirSize) {
  Start(0, 500, 1);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(NextBudget(), 1);
  const int64_t small = Start(0, 20, 2);
  std::map<uint64_t, int> leases = {{1, 3}};
  for (int i = 0; i < 7; ++i) ++leases[NextBudget()];
  EXPECT_EQ(leases, (std::map<uint64_t, int>{{1, 5}, {2, 5}}));

  Must(Say<v1::RunChange, v1::Run>("Runs/Change", absl::StrCat("run: ", small, " priority: 1")));
  for (int i = 0; i < 15; ++i) EXPECT_EQ(NextBudget(), 2);
  EXPECT_EQ(NextBudget(), 1);
}

TEST_F(SchedulingTest, ListSaysWhatAWorkerDoesOrWhyItIsIdle) {
  EXPECT_EQ(Info().doing(), "no run is running");
  Start(0, 2);
  Lease(worker_, 2);
  EXPECT_EQ(Info().doing(), "2 jobs of run 1");
  Join();
  EXPECT_EQ(Info().doing(), "every job that it could do is with another worker");
  Must(Say<v1::JoinRequest, v1::JoinResponse>("Work/Join", "engines: 'older'"));
  EXPECT_EQ(Info().doing(), "the running runs need engines that it does not have");
}

class LethalJobTest : public SchedulingTest {
 protected:
  // Nothing is blamed in the first two terms of a coordinator or a database.
  LethalJobTest() : SchedulingTest({.lease_term = std::chrono::milliseconds(200)}) {
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
  }
};

TEST_F(LethalJobTest, IsSetAsideWithoutItsBatchAndCanBeRetried) {
  const int64_t run = Start(0, 8);
  int deaths = 0;
  ASSERT_TRUE(Eventually([&] {
    const v1::LeaseResponse lease = Lease(worker_, 8);
    const auto lethal = [](const v1::LeasedJob& job) {
      return job.job().search().fen() == NumberedFen(3);
    };
    if (std::ranges::any_of(lease.jobs(), lethal)) {
      ++deaths;
      EXPECT_EQ(lease.alone(), deaths > 2);
    } else {
      Report(ResultsOf(worker_, lease));
    }
    return Get(run).state() != v1::Run::STATE_RUNNING;
  }));
  EXPECT_EQ(deaths, 5);
  EXPECT_EQ(Get(run).done(), 7);
  EXPECT_TRUE(absl::StrContains(Export(run).at(3).position().error(), "5 workers died or hung"));

  Sql("UPDATE runs SET error = 'why the run ended'");
  EXPECT_EQ(Must(CallRuns("Retry", run)).failed(), 0);
  EXPECT_EQ(Get(run).error(), "");
  EXPECT_EQ(Drain(worker_), 1);
  EXPECT_EQ(Get(run).state(), v1::Run::STATE_DONE);
  EXPECT_EQ(CallRuns("Retry", run).status().code(), absl::StatusCode::kFailedPrecondition);
}

}  // namespace
}  // namespace tabiya
