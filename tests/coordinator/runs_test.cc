#include "coordinator/planning/rounds_kind.h"
#include "coordinator/scheduler.h"
#include "proto/jobs.h"
#include "tests/support/positions.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

class RunsTest : public ProtocolTest {
 protected:
  // A run of one position, over and over.
  int64_t StartRepeating(int64_t records) {
    std::vector<v1::SubmitRequest> messages = Submitting(0, 1);
    for (int64_t i = 1; i < records; ++i) {
      messages[1].mutable_batch()->add_positions()->set_fen(NumberedFen(0));
    }
    return Must(Submit(messages)).run().run();
  }

  const int64_t worker_ = Join();
};

// Debian ships no headers for these two services, so their messages are spelt out in bytes.
TEST_F(ProtocolTest, HealthAndReflectionAnswer) {
  const std::string serving = "\x08\x01";
  EXPECT_EQ(Must(CallWithBytes("/grpc.health.v1.Health/Check", "")), serving);
  const std::string list_services = "\x3a\x01*";
  const std::string services = Must(CallWithBytes(
      "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", list_services));
  EXPECT_NE(services.find("tabiya.v1.Runs"), std::string::npos);
  EXPECT_NE(services.find("tabiya.v1.Work"), std::string::npos);
}

TEST_F(RunsTest, TwoRunsShareAJob) {
  const int64_t first = Start(0, 2);
  const int64_t second = Start(1, 3);
  const v1::LeaseResponse firsts = Lease(worker_, 9, 0, first);
  EXPECT_EQ(firsts.jobs_size(), 2);
  EXPECT_EQ(Drain(worker_), 1);
  Report(ResultsOf(worker_, firsts));
  EXPECT_EQ(Get(first).state(), v1::Run::STATE_DONE);
  EXPECT_EQ(Get(second).state(), v1::Run::STATE_DONE);
  EXPECT_EQ(Get(second).done(), 2);
}

TEST_F(RunsTest, CancellingOneRunLeavesASharedJobToTheOther) {
  const int64_t first = Start(0, 1);
  const int64_t second = Start(0, 2);
  Lease(worker_, 1, 0, first);
  Must(CallRuns("Cancel", first));
  EXPECT_EQ(Drain(worker_), 2);
  EXPECT_EQ(Get(second).state(), v1::Run::STATE_DONE);
}

TEST_F(RunsTest, DuplicatesAcrossPlanningRoundsAreSearchedOnce) {
  constexpr int64_t kRecords = 2 * Round::kDefaultSize + 5;
  const int64_t run = StartRepeating(kRecords);
  const v1::LeaseResponse lease = Lease(worker_, 9);
  EXPECT_EQ(Lease(worker_, 9).jobs_size(), 0);  // Plans the later rounds while the job is out.
  EXPECT_EQ(Report(ResultsOf(worker_, lease)), Verdicts{kAccepted});
  EXPECT_EQ(Get(run).state(), v1::Run::STATE_DONE);
  EXPECT_EQ(Get(run).done(), kRecords);
  EXPECT_EQ(Export(run).size(), kRecords);
}

// A call that planned it all could not be interrupted, and would hold up a coordinator's shutdown.
TEST_F(RunsTest, LargeStoredRunIsPlannedPiecemealAndNeedsNoWorker) {
  Start(0, 1);
  Drain(worker_);
  const int64_t run = StartRepeating(12 * Round::kDefaultSize);
  EXPECT_EQ(Lease(worker_, 1).jobs_size(), 0);
  EXPECT_EQ(Get(run).state(), v1::Run::STATE_RUNNING);
  EXPECT_EQ(Watch(run).done(), 12 * Round::kDefaultSize);
}

TEST_F(RunsTest, ResultStoredWhileItsJobWasBeingQueuedIsNotComputedAgain) {
  Start(0, 1);
  Drain(worker_);
  Sql("CREATE TABLE uncommitted AS TABLE evaluations; DELETE FROM evaluations");
  const int64_t run = Start(0, 2);
  Sql("INSERT INTO evaluations TABLE uncommitted");
  const v1::LeaseResponse lease = Lease(worker_, 1);
  ASSERT_EQ(lease.jobs_size(), 1);
  EXPECT_EQ(lease.jobs(0).job().search().fen(), NumberedFen(1));
  EXPECT_EQ(Get(run).done(), 1);
  EXPECT_EQ(Sql("SELECT count(*) FROM leases"), "1");
}

TEST_F(RunsTest, PausedRunTakesResultsButGivesNoJobsUntilResumed) {
  const int64_t run = Start(0, 3);
  const v1::LeaseResponse lease = Lease(worker_, 1);
  Must(CallRuns("Pause", run));
  EXPECT_EQ(Lease(worker_, 1).jobs_size(), 0);
  EXPECT_TRUE(Renew(worker_, lease).empty());
  EXPECT_EQ(Report(ResultsOf(worker_, lease)), Verdicts{kAccepted});
  EXPECT_EQ(Watch(run).state(), v1::Run::STATE_PAUSED);
  Must(CallRuns("Resume", run));
  EXPECT_EQ(Drain(worker_), 2);
  EXPECT_EQ(CallRuns("Pause", run).status().code(), absl::StatusCode::kFailedPrecondition);
}

TEST_F(RunsTest, CancelRevokesLeasesAndKeepsResults) {
  const int64_t run = Start(0, 5);
  Report(ResultsOf(worker_, Lease(worker_, 1)));
  const v1::LeaseResponse lease = Lease(worker_, 2);
  Must(CallRuns("Cancel", run));
  EXPECT_EQ(Renew(worker_, lease), std::vector{lease.lease()});
  v1::ReportRequest report = ResultsOf(worker_, lease);
  report.mutable_results()->RemoveLast();
  EXPECT_EQ(Report(report), Verdicts{kDropped});
  EXPECT_EQ(Renew(worker_, lease), std::vector{lease.lease()});
  EXPECT_EQ(Lease(worker_, 1).jobs_size(), 0);
  EXPECT_EQ(Export(run).size(), 1);
  EXPECT_EQ(CallRuns("Resume", run).status().code(), absl::StatusCode::kFailedPrecondition);
}

TEST_F(RunsTest, SameSubmissionGoesOnOnlyWithAnUnfinishedRun) {
  const int64_t run = Start(0, 2);
  Must(CallRuns("Pause", run));
  const v1::SubmitResponse again = Must(Submit(Submitting(0, 2)));
  EXPECT_TRUE(again.resumed());
  EXPECT_EQ(again.run().run(), run);
  EXPECT_EQ(again.run().state(), v1::Run::STATE_RUNNING);
  EXPECT_NE(Start(0, 2, /*nodes=*/2), run);
  Must(CallRuns("Cancel", run));
  EXPECT_NE(Start(0, 2), run);
}

TEST_F(RunsTest, BrokenOffOrOversizeSubmissionLeavesNothing) {
  const std::vector<v1::SubmitRequest> whole = Submitting(0, 5);
  const auto with_id_of = [&](size_t bytes) {
    v1::SubmitRequest batch = whole[1];
    batch.mutable_batch()->mutable_positions(0)->set_id(std::string(bytes, 'x'));
    return std::vector{whole[0], whole[1], batch, whole[2]};
  };
  const std::vector<std::vector<v1::SubmitRequest>> submissions = {
      {whole[0], whole[1]},        {whole[1], whole[2]},         {whole[0], whole[2]},
      with_id_of(kMaxRecordBytes), with_id_of(kMaxMessageBytes), Submitting(0, 1, kMaxNodes + 1)};
  for (const auto& messages : submissions) {
    const absl::Status status = Submit(messages).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status) || absl::IsResourceExhausted(status)) << status;
  }
  EXPECT_EQ(Sql("SELECT (SELECT count(*) FROM runs) + (SELECT count(*) FROM run_positions) + "
                "(SELECT count(*) FROM setups) + (SELECT count(*) FROM queue)"),
            "0");
  EXPECT_EQ(Must(Submit(whole)).run().total(), 5);
}

TEST_F(RunsTest, AnotherCoordinatorTakesOverALease) {
  const int64_t run = Start(0, 2);
  const v1::LeaseResponse lease = Lease(worker_, 2);
  coordinator_ = Must(Coordinator::Start(*database_, ExtensionsOf(AllFeatures()), {}));
  link_ = Link(Must(coordinator_->Connect()));
  EXPECT_EQ(Report(ResultsOf(worker_, lease)), Verdicts(2, kAccepted));
  EXPECT_EQ(Get(run).state(), v1::Run::STATE_DONE);
}

}  // namespace
}  // namespace tabiya
