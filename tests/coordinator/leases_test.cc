#include <cmath>
#include <future>

#include "coordinator/dispatch/blocks.h"
#include "coordinator/planning/rounds_kind.h"
#include "proto/job_keys.h"
#include "proto/jobs.h"
#include "tests/support/positions.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

// Long enough for the coordinator to look for expired leases more than once.
constexpr uint32_t kAWhile = 700;
constexpr uint32_t kPatiently = 30'000;

class LeasesTest : public ProtocolTest {
 protected:
  const int64_t ann_ = Join();
  const int64_t bob_ = Join();
};

TEST_F(LeasesTest, BatchesComeInInputOrderUpToTheLimit) {
  Start(0, 2 * Round::kDefaultSize);
  const v1::LeaseResponse lease = Lease(ann_, 3);
  ASSERT_EQ(lease.jobs_size(), 3);
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(lease.jobs(i).job().search().fen(), NumberedFen(i));
    EXPECT_EQ(lease.jobs(i).key(), KeyOf(lease.jobs(i).job()));
  }
  EXPECT_EQ(Lease(bob_, UINT32_MAX).jobs_size(), Round::kDefaultSize - 3);
  EXPECT_EQ(Lease(bob_, UINT32_MAX).jobs_size(), kMostInALease);
  EXPECT_EQ(Lease(bob_, 1).lease(), "");
}

TEST_F(LeasesTest, AJobThatComesBackGoesFirst) {
  Start(0, 2 * Round::kDefaultSize);
  const v1::LeaseResponse first = Lease(ann_, 1);
  const v1::LeaseResponse second = Lease(ann_, 1);
  Lease(ann_, Round::kDefaultSize - 2);
  Lease(ann_, 1);
  Release(ann_, first);
  EXPECT_EQ(Lease(bob_, 1).jobs(0).key(), first.jobs(0).key());

  EXPECT_GT(Lease(bob_, UINT32_MAX).jobs_size(), 0);
  Release(ann_, second);
  EXPECT_EQ(Lease(bob_, 1).jobs(0).key(), second.jobs(0).key());
}

TEST_F(LeasesTest, BatchOfLargeJobsFitsInAMessage) {
  Start(0, 100);
  // A job's history can be as long as a record.
  v1::Job history;
  history.mutable_search()->set_steps(std::string(kMaxRecordBytes, ' '));
  tabiya::Sql(*database_, "UPDATE queue SET input = input || $1",
              {db::Bytes{history.SerializeAsString()}});
  int jobs = 0;
  while (const int more = Lease(ann_, 100).jobs_size()) jobs += more;
  EXPECT_EQ(jobs, 100);
}

TEST_F(LeasesTest, RacingWorkersDoEachJobOnce) {
  const int64_t run = Start(0, 300);
  const auto work = [&](int64_t worker) {
    int jobs = 0;
    for (v1::LeaseResponse lease; (lease = Lease(worker, 7)).jobs_size() > 0;) {
      jobs += static_cast<int>(Report(ResultsOf(worker, lease)).size());
    }
    return jobs;
  };
  auto anns = std::async(std::launch::async, work, ann_);
  const int bobs = work(bob_);
  EXPECT_EQ(anns.get() + bobs, 300);
  EXPECT_EQ(Get(run).state(), v1::Run::STATE_DONE);
  EXPECT_EQ(Sql("SELECT (SELECT count(*) FROM queue) + (SELECT count(*) FROM leases)"), "0");
}

TEST_F(LeasesTest, OnlyAJoinedWorkerWithTheRunsEngineGetsJobs) {
  Start(0, 1);
  v1::JoinRequest other;
  other.add_engines("another engine");
  EXPECT_EQ(Lease(Must(Call<v1::JoinResponse>("Work/Join", other)).worker(), 1).jobs_size(), 0);
  v1::LeaseRequest stranger;
  stranger.set_worker(INT64_MAX);
  EXPECT_EQ(Call<v1::LeaseResponse>("Work/Lease", stranger).status().code(),
            absl::StatusCode::kNotFound);
  EXPECT_EQ(Lease(ann_, 1).jobs_size(), 1);
}

TEST_F(LeasesTest, OnlyItsHoldersRenewalKeepsALease) {
  Start(0, 2);
  const v1::LeaseResponse lease = Lease(ann_, 2);
  LetLeasesRunOut();
  EXPECT_TRUE(Renew(ann_, lease).empty());
  EXPECT_EQ(Lease(bob_, 2, kAWhile).jobs_size(), 0);
  LetLeasesRunOut();
  Renew(bob_, lease);
  EXPECT_EQ(Lease(bob_, 2, kPatiently).jobs_size(), 2);
}

TEST_F(LeasesTest, RenewalWithoutProgressKeepsNothing) {
  Start(0, 1);
  const v1::LeaseResponse lease = Lease(ann_, 1);
  Renew(ann_, lease, 7);
  LetLeasesRunOut();
  Renew(ann_, lease, 7);
  EXPECT_EQ(Lease(bob_, 1, kPatiently).jobs_size(), 1);
}

TEST_F(LeasesTest, OnlyItsHoldersReleaseReturnsTheUnfinishedJobs) {
  Start(0, 3);
  const v1::LeaseResponse lease = Lease(ann_, 3);
  v1::ReportRequest report = ResultsOf(ann_, lease);
  report.mutable_results()->RemoveLast();
  Report(report);
  Release(bob_, lease);
  EXPECT_EQ(Lease(bob_, 3).jobs_size(), 0);
  Release(ann_, lease);
  const v1::LeaseResponse rest = Lease(bob_, 3);
  ASSERT_EQ(rest.jobs_size(), 1);
  EXPECT_EQ(rest.jobs(0).key(), lease.jobs(2).key());
}

TEST_F(LeasesTest, LateResultFromExpiredLeaseCountsOnce) {
  const int64_t run = Start(0, 2);
  const v1::LeaseResponse expired = Lease(ann_, 1);
  Lease(ann_, 1);
  LetLeasesRunOut();
  const v1::LeaseResponse again = Lease(bob_, 2, kPatiently);
  EXPECT_EQ(Report(ResultsOf(ann_, expired)), Verdicts{kAccepted});
  EXPECT_EQ(Report(ResultsOf(bob_, again)), (Verdicts{kDropped, kAccepted}));
  EXPECT_EQ(Get(run).done(), 2);
  EXPECT_EQ(Sql("SELECT count(DISTINCT worker_id) FROM evaluations"), "2");
}

TEST_F(LeasesTest, RepeatedResultCountsOnce) {
  const int64_t run = Start(0, 2);
  v1::ReportRequest report = ResultsOf(ann_, Lease(ann_, 1));
  *report.add_results() = v1::ReportedResult(report.results(0));
  EXPECT_EQ(Report(report), (Verdicts{kAccepted, kDropped}));
  EXPECT_EQ(Report(report), (Verdicts{kDropped, kDropped}));
  EXPECT_EQ(Get(run).done(), 1);
}

TEST_F(LeasesTest, WorkerCannotReportOnAJobItWasNotGiven) {
  const int64_t run = Start(0, 2);
  const v1::LeaseResponse anns = Lease(ann_, 1);
  v1::ReportRequest report = ResultsOf(bob_, anns);
  EXPECT_EQ(Report(report), Verdicts{kDropped});
  report.mutable_results(0)->set_lease(Lease(bob_, 1).lease());
  EXPECT_EQ(Report(report), Verdicts{kDropped});
  EXPECT_EQ(Get(run).done(), 0);
  EXPECT_EQ(Report(ResultsOf(ann_, anns)), Verdicts{kAccepted});
}

TEST_F(LeasesTest, ResultThatBreaksTheRulesIsNotStored) {
  using Spoil = void (*)(v1::SearchResult&);
  const std::vector<Spoil> spoils = {
      [](v1::SearchResult& r) { r.clear_lines(); },
      [](v1::SearchResult& r) { *r.add_lines() = v1::Line(r.lines(0)); },
      [](v1::SearchResult& r) { r.set_nodes(UINT64_MAX); },
      [](v1::SearchResult& r) { r.set_depth(UINT32_MAX); },
      [](v1::SearchResult& r) { r.mutable_lines(0)->set_steps("a1h8"); },
      [](v1::SearchResult& r) { r.mutable_lines(0)->clear_steps(); },
      [](v1::SearchResult& r) { r.mutable_lines(0)->set_cp(INT32_MIN); },
      [](v1::SearchResult& r) { r.mutable_lines(0)->clear_score(); },
      [](v1::SearchResult& r) { r.mutable_lines(0)->set_white_score(NAN); }};
  Start(0, static_cast<int>(spoils.size()));
  v1::ReportRequest report = ResultsOf(ann_, Lease(ann_, spoils.size()));
  for (int i = 0; i < report.results_size(); ++i) {
    spoils[i](*report.mutable_results(i)->mutable_result()->mutable_search());
  }
  EXPECT_EQ(Report(report), Verdicts(spoils.size(), kFailed));
  EXPECT_EQ(Sql("SELECT count(*) FROM evaluations"), "0");
}

TEST_F(LeasesTest, ThirdInvalidResultFailsTheJobAndThenTheRun) {
  const int64_t run = Start(0, 2);
  // A job that has failed goes to another worker first.
  for (const int64_t worker : {ann_, bob_, ann_}) {
    EXPECT_EQ(Get(run).failed(), 0);
    v1::ReportRequest report = ResultsOf(worker, Lease(worker, 1));
    report.mutable_results(0)->mutable_result()->set_error("no luck");
    EXPECT_EQ(Report(report), Verdicts{kFailed});
    Report(report);  // As after a lost reply; it is not another try.
  }
  EXPECT_EQ(Drain(ann_), 1);
  const v1::Run ended = Watch(run);
  EXPECT_EQ(ended.state(), v1::Run::STATE_FAILED);
  EXPECT_EQ(ended.failed(), 1);
  EXPECT_EQ(Export(run).at(0).position().error(), "the job failed: no luck");

  // A new run tries again, and its result mends the old one.
  Start(0, 2);
  EXPECT_EQ(Drain(ann_), 1);
  EXPECT_EQ(Get(run).state(), v1::Run::STATE_DONE);
}

TEST_F(LeasesTest, MalformedOrOversizeCallIsRefused) {
  const auto join = [&](const std::string& name) {
    v1::JoinRequest request;
    request.set_name(name);
    return Call<v1::JoinResponse>("Work/Join", request).status().code();
  };
  EXPECT_EQ(join(std::string(201, 'x')), absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(join(std::string("a\0b", 3)), absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(join(std::string(kMaxMessageBytes, 'x')), absl::StatusCode::kResourceExhausted);
  v1::RenewRequest renew;
  renew.add_leases("not a token");
  EXPECT_EQ(Call<v1::RenewResponse>("Work/Renew", renew).status().code(),
            absl::StatusCode::kInvalidArgument);
}

}  // namespace
}  // namespace tabiya
