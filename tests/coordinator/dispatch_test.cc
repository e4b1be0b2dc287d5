// Many workers on their streams at once.
#include <filesystem>
#include <future>
#include <latch>

#include "coordinator/dispatch/shares.h"
#include "engine/search/bench.h"
#include "tests/support/eventually.h"
#include "tests/support/protocol.h"
#include "worker/calls.h"

namespace tabiya {
namespace {

class DispatchTest : public ProtocolTest {
 protected:
  DispatchTest() : ProtocolTest({.listen = "127.0.0.1:0", .lease_term = kForEver}) {}

  struct Attendee {
    std::unique_ptr<WorkCalls> calls;
    int64_t id = 0;

    absl::StatusOr<v1::LeaseResponse> Lease(uint32_t wait_milliseconds) const {
      return calls->Lease(Parsed<v1::LeaseRequest>(
          absl::StrCat("worker: ", id, " wait_milliseconds: ", wait_milliseconds)));
    }
  };

  Attendee Attendant(const Link& link) const {
    auto calls = std::make_unique<WorkCalls>(link, absl::Minutes(1));
    const auto join = Parsed<v1::JoinRequest>(
        absl::StrCat("engines: '", EngineIdentity(), "' signature: ", BenchSignature()));
    const int64_t id = Must(calls->Join(join)).worker();
    return {std::move(calls), id};
  }

  std::vector<Attendee> Attendants(size_t count) const {
    std::vector<Attendee> all;
    while (all.size() < count) all.push_back(Attendant(link_));
    return all;
  }

  static std::future<absl::StatusOr<v1::LeaseResponse>> Wait(const Attendee& worker) {
    return std::async(std::launch::async, [&worker] { return worker.Lease(60'000); });
  }

  static ptrdiff_t Threads() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  }
};

TEST_F(DispatchTest, ResultsThatComeTogetherShareACommitAndAreStoredBeforeTheyAreAnswered) {
  constexpr int kWorkers = 24;
  const std::vector<Attendee> workers = Attendants(kWorkers);
  const int64_t run = Start(0, kWorkers);
  std::vector<v1::ReportRequest> reports;
  for (const Attendee& worker : workers)
    reports.push_back(ResultsOf(worker.id, Must(worker.Lease(0))));
  std::vector<std::future<absl::Status>> answers;
  const auto blocker = Must(database_->Connect());
  Must(blocker->Transact([&] {
    Must(blocker->Execute("SELECT FROM runs FOR UPDATE"));
    for (int i = 0; i < kWorkers; ++i)
      answers.push_back(
          std::async(std::launch::async, [&, i] { return workers[i].calls->Report(reports[i]); }));
    EXPECT_EQ(answers[0].wait_for(std::chrono::seconds(1)), std::future_status::timeout);
    return absl::OkStatus();
  }));
  for (auto& answer : answers) EXPECT_EQ(answer.get(), absl::OkStatus());
  EXPECT_EQ(Get(run).state(), v1::Run::STATE_DONE);
  EXPECT_EQ(Sql("SELECT count(DISTINCT worker_id) || ' ' || (count(DISTINCT xmin::text) < 6) FROM "
                "evaluations"),
            "24 true");
}

TEST_F(DispatchTest, AResultThatRacesWithACancellationIsCountedOrIsNotStored) {
  const Attendee worker = Attendant(link_);
  const int64_t run = Start(0, 2);
  const v1::ReportRequest report = ResultsOf(worker.id, Must(worker.Lease(0)));
  std::future<absl::Status> answer;
  const auto blocker = Must(database_->Connect());
  Must(blocker->Transact([&] {
    Must(blocker->Execute("LOCK evaluations IN SHARE MODE"));
    answer = std::async(std::launch::async, [&] { return worker.calls->Report(report); });
    EXPECT_TRUE(
        Eventually([&] { return Sql("SELECT count(*) FROM pg_locks WHERE NOT granted") == "1"; }));
    return CallRuns("Cancel", run).status();
  }));
  EXPECT_EQ(answer.get(), absl::OkStatus());
  EXPECT_EQ(Sql("SELECT count(*) FROM evaluations"), std::to_string(Get(run).done()));
}

TEST_F(DispatchTest, AReportThatCannotBeStoredTakesNoOtherWithIt) {
  const std::vector<Attendee> workers = Attendants(8);
  const int64_t run = Start(0, 8);
  Sql(absl::StrCat("ALTER TABLE evaluations ADD CHECK (worker_id <> ", workers[3].id, ")"));
  std::latch ready(8);
  std::vector<std::future<absl::Status>> answers;
  for (const Attendee& worker : workers) {
    answers.push_back(std::async(std::launch::async, [&] {
      const v1::ReportRequest report = ResultsOf(worker.id, Must(worker.Lease(0)));
      ready.arrive_and_wait();
      return worker.calls->Report(report);
    }));
  }
  for (size_t i = 0; i < answers.size(); ++i) EXPECT_EQ(answers[i].get().ok(), i != 3) << i;
  EXPECT_EQ(Get(run).done(), 7);
}

TEST_F(DispatchTest, WaitingWorkersTakeNoThreadsAndEachGetsAJobOfItsOwn) {
  constexpr int kWorkers = 100;
  const std::vector<Attendee> workers = Attendants(kWorkers);
  const ptrdiff_t before = Threads();
  std::vector<std::future<absl::StatusOr<v1::LeaseResponse>>> leases;
  for (const Attendee& worker : workers) leases.push_back(Wait(worker));
  EXPECT_EQ(leases.back().wait_for(std::chrono::seconds(1)), std::future_status::timeout);
  EXPECT_LT(Threads() - before - kWorkers, 10);  // Each future has one.
  Start(0, kWorkers);
  std::set<std::string> keys;
  for (auto& lease : leases) keys.insert(Must(lease.get()).jobs(0).key());
  EXPECT_EQ(keys.size(), kWorkers);
  EXPECT_EQ(Sql("SELECT count(DISTINCT xmin::text) < 10 FROM leases"), "t");
}

TEST_F(DispatchTest, AWorkerIsInTouchWhileItsStreamIsOpenAndWritesNothing) {
  Attendee worker = Attendant(link_);
  ASSERT_TRUE(Eventually([&] { return Sql("SELECT count(coordinator) FROM workers") == "1"; }));
  Sql("UPDATE workers SET seen = now() - interval '1 hour'");
  const std::string version = Sql("SELECT xmin FROM workers");
  Must(worker.Lease(1200));
  EXPECT_EQ(Sql("SELECT xmin FROM workers"), version);
  EXPECT_EQ(Sql("SELECT count(*) FROM live_workers"), "1");
  worker.calls.reset();
  ASSERT_TRUE(Eventually([&] { return Sql("SELECT count(coordinator) FROM workers") == "0"; }));
  Sql("UPDATE workers SET seen = now() - interval '1 minute'");
  EXPECT_EQ(Sql("SELECT count(*) FROM live_workers"), "0");
}

TEST_F(DispatchTest, AWaitingWorkerGetsNothingOnceRevokedQuarantinedOrGone) {
  const v1::Token token = MakeToken(v1::ROLE_WORKER, "ann");
  const Attendee revoked = Attendant(Must(Link::Dial({coordinator_->address(), token.secret()})));
  const std::vector<Attendee> others = Attendants(2);
  std::array leases = {Wait(revoked), Wait(others[0]), Wait(others[1])};
  EXPECT_EQ(leases[2].wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
  Must(Call<v1::Token>("Cluster/RevokeToken", token));
  Must(Say<v1::WorkerChoice, v1::Withdrawal>("Cluster/Quarantine",
                                             absl::StrCat("worker: ", others[0].id)));
  others[1].calls->Close();
  EXPECT_EQ(leases[0].get().status().code(), absl::StatusCode::kUnauthenticated);
  EXPECT_EQ(leases[2].get().status().code(), absl::StatusCode::kCancelled);
  Start(0, 3);
  EXPECT_EQ(leases[1].get().status().code(), absl::StatusCode::kPermissionDenied);
  EXPECT_EQ(Lease(Join("another"), 3, 30'000).jobs_size(), 3);
}

TEST_F(DispatchTest, StoppingAnswersThoseWhoWait) {
  const Attendee worker = Attendant(link_);
  auto lease = Wait(worker);
  EXPECT_EQ(lease.wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
  coordinator_.reset();
  EXPECT_EQ(lease.get().status().code(), absl::StatusCode::kUnavailable);
  EXPECT_EQ(Sql("SELECT count(coordinator) FROM workers"), "0");
}

TEST_F(DispatchTest, AUserWithManyRunsGetsNoMoreThanOneWithOne) {
  CallAs(v1::ROLE_USER, "ann");
  for (int run = 0; run < 31; ++run) Start(0, 4, 2 + run);
  CallAs(v1::ROLE_USER, "bob");
  Start(0, 64);
  CallAsLocal();
  const std::vector<Attendee> workers = Attendants(32);
  std::vector<std::future<absl::StatusOr<v1::LeaseResponse>>> leases;
  for (const Attendee& worker : workers) leases.push_back(Wait(worker));
  for (auto& lease : leases) Must(lease.get());
  EXPECT_EQ(Sql("SELECT count(*) FILTER (WHERE run_id = 32) || ' ' || count(DISTINCT run_id) FROM "
                "leases"),
            "16 17");
}

TEST(Shares, ARunWithNoJobsLeavesItsShareToItsOwnersOthers) {
  Shares shares;
  shares.Begin({{1, 0, "ann", 0}, {2, 0, "ann", 1}, {3, 0, "bob", 3}, {4, -1, "cyd", 0}});
  EXPECT_EQ(shares.Next(), 1);
  shares.Uncount(1);
  shares.Drop(1);
  std::map<int64_t, int> dealt;
  for (int i = 0; i < 6; ++i) ++dealt[shares.Next()];
  EXPECT_EQ(dealt, (std::map<int64_t, int>{{2, 4}, {3, 2}}));
}

}  // namespace
}  // namespace tabiya
