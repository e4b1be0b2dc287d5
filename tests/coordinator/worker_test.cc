#include "worker/worker.h"

#include "proto/jobs.h"
#include "tests/support/eventually.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

class WorkerTest : public ProtocolTest {
 protected:
  using ProtocolTest::ProtocolTest;

  // A run whose jobs never end, once the worker has some.
  int64_t StartEndless(int jobs) {
    const int64_t run = Start(0, jobs, kMaxNodes);
    EXPECT_TRUE(Eventually([&] { return Leased() != "0"; }));
    return run;
  }
  std::string Leased() { return Sql("SELECT count(lease) FROM queue"); }

  std::optional<Worker> worker_{std::in_place, link_, WorkerOptions{.threads = 1}};
};

class ShortLeaseTest : public WorkerTest {
 protected:
  ShortLeaseTest() : WorkerTest({.lease_term = std::chrono::seconds(1)}) {}
};

TEST_F(WorkerTest, HandsItsJobsBackWhenStopped) {
  const int64_t run = StartEndless(3);
  // A lease whose reply is still on its way cannot be handed back.
  std::this_thread::sleep_for(std::chrono::seconds(1));
  worker_.reset();
  EXPECT_EQ(Lease(Join(), 9).jobs_size(), 3);
  EXPECT_EQ(Get(run).done(), 0);
}

TEST_F(WorkerTest, DoesNotHoardLongJobsAfterQuickOnes) {
  ASSERT_EQ(Watch(Start(0, 200)).state(), v1::Run::STATE_DONE);
  StartEndless(20);
  EXPECT_EQ(Leased(), "1");
}

TEST_F(ShortLeaseTest, WorkerRenewsALongJobAndDropsItOnCancel) {
  const int64_t endless = StartEndless(1);
  const std::string first_expiry = Sql("SELECT expires FROM leases");
  EXPECT_TRUE(Eventually([&] { return Sql("SELECT expires FROM leases") != first_expiry; }));
  Must(CallRuns("Cancel", endless));
  EXPECT_EQ(Watch(Start(0, 1)).state(), v1::Run::STATE_DONE);  // Its one thread is free again.
}

TEST_F(ShortLeaseTest, WorkerHandsBackJobsThatWaitBehindALongOne) {
  // Quick jobs earn it a reserve, which it then fills with endless ones.
  worker_.reset();
  const int64_t quick = Start(0, 2000);
  worker_.emplace(link_, WorkerOptions{.threads = 1});
  ASSERT_TRUE(Eventually([&] { return Get(quick).done() > 20; }));
  const int64_t endless = Start(0, 50, kMaxNodes);
  const std::string held = absl::StrCat("SELECT count(lease) FILTER (WHERE run_id = ", endless,
                                        "), count(lease) FROM queue");
  EXPECT_TRUE(Eventually([&] { return Sql(held) == "1" && Leased() == "1"; }));
  EXPECT_EQ(Sql("SELECT max(losses) < 2 FROM queue"), "t");
}

}  // namespace
}  // namespace tabiya
